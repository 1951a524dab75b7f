// The commands that take a learner through the lessons, and compile nothing.

#include "runner/command.hpp"
#include "runner/console/course.hpp"

namespace structlings::runner {
namespace {

int list(const Arguments& /*arguments*/) {
  render::Page page = new_page();
  Course().write_list(page);
  print(page);
  return status::passed;
}

int hint(const Arguments& arguments) {
  const Course course;
  render::Page page = new_page();
  course.give_hint(page, course.choose(arguments.operand));
  print(page);
  return status::passed;
}

int solution(const Arguments& arguments) {
  const Course course;
  print_page(write_solution, course.choose(arguments.operand));
  return status::passed;
}

int skip(const Arguments& arguments) {
  const Course course;
  const Lesson& lesson = course.choose(arguments.operand);
  render::Page page = new_page();
  page.paragraph(course.skip(lesson)
                     ? "Skipped " + lesson.label() + ". It comes back after the other lessons."
                     : "You have passed " + lesson.label() + ", so there is nothing to skip.");
  course.write_next_lesson(page);
  print(page);
  return status::passed;
}

int reset(const Arguments& arguments) {
  const Course course;
  const Lesson& lesson = course.choose(arguments.operand);
  const std::string backup = course.workspace.reset(lesson);
  print(shown_path(course.workspace.file(lesson)) + " is the starting file again.");
  print(backup.empty() ? "It had no changes to keep." : "Your version is in " + shown_path(backup));
  return status::passed;
}

const Registration list_command("list", list);
const Registration hint_command("hint", hint);
const Registration solution_command("solution", solution);
const Registration skip_command("skip", skip);
const Registration reset_command("reset", reset);

}  // namespace
}  // namespace structlings::runner
