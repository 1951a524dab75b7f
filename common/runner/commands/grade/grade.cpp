#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "runner/command.hpp"
#include "runner/commands/grade/tables.hpp"
#include "runner/pipeline/on_demand.hpp"
#include "support/parallel.hpp"

namespace structlings::runner {
namespace {

/// Whether it is what the same command left in the class's folder, and so no student.
bool is_earlier_output(const std::string& path, const Arguments& arguments) {
  std::vector<Table> kinds = tables();
  kinds.push_back({"--feedback", feedback_format()});
  const auto is_named = [&](const Table& kind) {
    return arguments.has(kind.option) &&
           (real_path(arguments.value(kind.option)) + '/').starts_with(real_path(path) + '/');
  };
  const auto is_ours = [&](const std::string& entry) {
    if (is_folder(entry) && !std::filesystem::is_symlink(entry))
      return is_earlier_output(entry, arguments);
    const std::string text = is_file(entry) ? read_file(entry) : "";
    return std::ranges::any_of(kinds, [&](const Table& kind) { return kind.format.matches(text); });
  };
  return std::ranges::any_of(kinds, is_named) &&
         std::ranges::all_of(is_folder(path) ? list_folder(path) : std::vector{path}, is_ours);
}

void warn(const std::string& text) {
  render::Page page = new_page(Stream::error);
  page.paragraph("Warning: " + text, 0, render::Tone::warning);
  print(page, Stream::error);
}

std::optional<Sandbox> choose_sandbox(const Paths& paths, const Arguments& arguments) {
  if (arguments.has("--no-sandbox")) return std::nullopt;
  Sandbox sandbox(paths, arguments.operand);
  if (sandbox.problem().empty()) return sandbox;
  warn("there is no sandbox, so students' code runs with your rights: " + sandbox.problem() + '.');
  return std::nullopt;
}

int grade(const Arguments& arguments) {
  const Paths paths = Paths::locate();
  const Catalogue catalogue(paths.course);
  const std::vector<Lesson> lessons = catalogue.choose(arguments.value("--lessons"));
  const Points points(arguments.value("--points"), catalogue, lessons);
  Marking marking{.jobs = choose_jobs(arguments.value("--jobs"))};
  const Scratch scratch;
  const auto is_ignored = [&](const std::string& path) {
    return is_earlier_output(path, arguments);
  };
  const Class found = arguments.has("--gradescope")
                          ? roster::find_one_student(arguments.operand, catalogue, scratch)
                          : roster::find_class(arguments.operand, catalogue, scratch, is_ignored);
  std::vector<Output> pages;
  if (arguments.has("--feedback"))
    pages = feedback_files(arguments.value("--feedback"), found.students);
  std::vector<Output> outputs = pages;
  for (const Table& table : tables()) {
    if (arguments.has(table.option))
      outputs.push_back({arguments.value(table.option), table.format});
  }
  if (outputs.empty()) {
    throw Error(
        "grade needs a place for the marks: give --csv, --junit, --gradebook, --feedback or "
        "--gradescope");
  }
  check_outputs(outputs, found.hand_ins);
  const std::optional<Sandbox> sandbox = choose_sandbox(paths, arguments);
  if (sandbox) marking.sandbox = &*sandbox;
  if (arguments.has("--feedback") || arguments.has("--gradescope"))
    marking.verdicts = scratch / "verdicts";

  StatusLine status_line;
  // Before any judging, so that no build competes with a submission's time limit.
  for (const Lesson& lesson : lessons) {
    const bool handed_in = std::ranges::any_of(found.students, [&](const Student& student) {
      return student.submissions.contains(lesson.name);
    });
    if (handed_in) prepare_lesson_test(paths, lesson, status_line.listener());
  }
  const Marks marks =
      mark_class(paths, found.students, lessons, marking, [&](std::size_t done, std::size_t total) {
        status_line.show(fmt::format("judged {} of {} files", done, total));
      });
  StatusLine::erase();

  // An interrupt is not looked at from here on, so the marks are written whole or not at all.
  for (const Table& table : tables()) {
    if (const Output file{arguments.value(table.option), table.format})
      file.write(table.text(marks, points));
  }
  const std::vector<std::span<const Mark>> students = marks.by_student();
  for (std::size_t i = 0; i < pages.size(); ++i) pages[i].write(feedback_page(students[i], points));
  render::Page page = new_page();
  write_summary(page, found, lessons, marks);
  page.gap();
  print(page);
  if (marks.files == 0) warn("nothing was found to grade. " + why_nothing_was_found(found));
  return status::passed;
}

const Registration registration("grade", grade);

}  // namespace
}  // namespace structlings::runner
