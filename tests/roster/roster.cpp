#include "roster/roster.hpp"

#include "pack.hpp"
#include "roster/labels.hpp"
#include "support/error.hpp"

namespace structlings::roster {
namespace {

const std::string lesson = "01-shallow-copy";

const Catalogue& catalogue() {
  static const Catalogue course(CHECKOUT);
  return course;
}

Class class_in(const std::string& path, const Scratch& scratch) {
  return find_class(path, catalogue(), scratch, [](const std::string&) { return false; });
}

Words titles_in(const Class& found) {
  Words titles;
  for (const Student& student : found.students) titles.push_back(student.title);
  return titles;
}

/// The text of the file that counts.
std::string work_of(const Student& student) {
  return read_file(student.submissions.at(lesson).files.at(0).path);
}

TEST_CASE("each system's names are taken apart") {
  const Label canvas = read_label("doe_jo_LATE_4711_90210_my_file.cu").value();
  CHECK(canvas.system == System::canvas);
  CHECK(Words{canvas.student, canvas.id, canvas.file} == Words{"doe_jo", "4711", "my_file.cu"});
  CHECK(canvas.is_late);
  CHECK(read_label("jo_4711_999_a.cu")->attempt < read_label("jo_4711_1000_a.cu")->attempt);

  const Label moodle = read_label("Jo Doe_17_assignsubmission_file_a.cu").value();
  CHECK(moodle.system == System::moodle);
  CHECK(Words{moodle.student, moodle.id, moodle.file} == Words{"Jo Doe", "17", "a.cu"});

  Label receipt = read_label("Homework 1_jdoe_attempt_2026-03-01-17-05-44.txt").value();
  CHECK(receipt.system == System::blackboard);
  CHECK(receipt.is_receipt);
  read_receipt("Name: Jo (Joanna) Doe (jdoe)\r\nAssignment: 1", receipt);
  CHECK(Words{receipt.student, receipt.id} == Words{"Jo (Joanna) Doe", "jdoe"});

  for (const char* name : {"01-shallow-copy.cu", "jo_4711.cu", "jo_attempt_2.cu"})
    CHECK_FALSE(read_label(name));
}

TEST_CASE("a file's name fits a lesson more or less well") {
  for (const auto& [name, fit] : {std::pair{"01-Shallow-Copy.CU", Fit::exact},
                                  {"jo 1_shallow_copy (2).cu", Fit::whole_name},
                                  {"shallow copy.cu.txt", Fit::words_only},
                                  {"lesson01.cu", Fit::number_only}}) {
    const Meaning meaning = meaning_of(name, catalogue());
    CHECK(meaning.fit == fit);
    CHECK(meaning.lesson == &catalogue().find(lesson));
  }
  for (const char* name : {"copy.cu", "try1.cu", "101.cu"})
    CHECK(meaning_of(name, catalogue()).lesson == nullptr);
}

TEST_CASE("the latest upload counts, and namesakes are told apart") {
  const Scratch here, scratch;
  const Class found =
      class_in(pack(here / "download.zip", {{"all/jo_111_999_01-shallow-copy.cu", "first"},
                                            {"all/jo_111_1000_01-shallow-copy-1.cu", "second"},
                                            {"all/jo_222_500_01-shallow-copy.cu", "another's"},
                                            {"all/notes.txt"}}),
               scratch);
  REQUIRE(titles_in(found) == Words{"jo (111)", "jo (222)"});
  CHECK(work_of(found.students[0]) == "second");
  CHECK(work_of(found.students[1]) == "another's");
  CHECK(found.unplaced == Words{"notes.txt is in no student's folder"});
}

TEST_CASE("the same id in two systems is two students") {
  const Scratch here, scratch;
  write_file(here / "ann_170_5_01-shallow-copy.cu", "ann's");
  write_file(here / "bob_170_assignsubmission_file/01-shallow-copy.cu", "bob's");
  write_file(here / "170/01-shallow-copy.cu", "a third");
  CHECK(titles_in(class_in(here.path(), scratch)) == Words{"170", "ann", "bob"});
}

TEST_CASE("an archive that stands alone is a download only if it holds students") {
  const Scratch one, many, scratch, other_scratch;
  pack(one / "ann.zip", {{"work/01-shallow-copy.cu"}, {"jo_1_2_x.cu"}});
  CHECK(titles_in(class_in(one.path(), scratch)) == Words{"ann"});
  pack(many / "ann.zip", {{"jo_111_2_x.cu"}});
  CHECK(titles_in(class_in(many.path(), other_scratch)) == Words{"jo"});
}

TEST_CASE("the file in work/ comes first, and neither a link nor a backup is taken") {
  const Scratch here, scratch;
  write_file(here / "01-shallow-copy.cu", "a copy");
  write_file(here / "work/01-shallow-copy.cu", "the work");
  write_file(here / "work/backups/01-shallow-copy.cu", "a backup");
  make_link(here / "work/02-deep-copy.cu", "01-shallow-copy.cu");
  const Student student = find_one_student(here.path(), catalogue(), scratch).students.at(0);
  CHECK(work_of(student) == "the work");
  CHECK(student.submissions.at(lesson).files.size() == 2);
  CHECK(student.submissions.at("02-deep-copy").files.empty());
  CHECK(student.unplaced == Words{"work/02-deep-copy.cu is a link, which is not followed"});
}

TEST_CASE("loose files are no class") {
  const Scratch here, scratch;
  write_file(here / "01-shallow-copy.cu", "whose?");
  CHECK_THROWS_AS(class_in(here.path(), scratch), Error);
  CHECK_THROWS_AS(class_in(here / "missing", scratch), Error);
}

}  // namespace
}  // namespace structlings::roster
