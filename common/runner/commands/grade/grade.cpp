#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <optional>

#include "runner/command.hpp"
#include "runner/commands/grade/feedback.hpp"
#include "runner/commands/grade/summary.hpp"
#include "runner/commands/grade/tables.hpp"
#include "runner/console/console.hpp"
#include "runner/pipeline/on_demand.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"

namespace structlings::runner {
namespace {

/// By default one for each core, as far as memory allows: each submission may take its whole limit.
unsigned choose_jobs(const std::string& given) {
  if (!given.empty()) {
    if (!is_number(given) || std::atoi(given.c_str()) == 0) {
      throw Error(fmt::format("--jobs takes a number from 1 to 9999, not \"{}\"", given));
    }
    return std::atoi(given.c_str());
  }
  const long gibibytes = static_cast<long>(physical_memory() >> 30);
  return std::max(1L, std::min<long>(usable_cores(), gibibytes));
}

void check_grade_outputs(const Arguments& arguments) {
  std::map<std::string, std::string> options_by_path;
  for (const std::string option :
       {"--csv", "--junit", "--gradebook", "--gradescope", "--feedback"}) {
    if (!arguments.has(option)) continue;
    const std::string path = arguments.value(option);
    const auto [other, is_new] = options_by_path.emplace(real_path(path), option);
    if (!is_new) throw Error(fmt::format("{} and {} name the same file", other->second, option));
    require_writable(option == "--feedback" ? path + "/page.html" : path);
  }
  if (options_by_path.empty()) {
    throw Error(
        "grade needs a place for the marks: give --csv, --junit, --gradebook, --feedback or "
        "--gradescope");
  }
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
  const Class found = (arguments.has("--gradescope") ? find_one_student : find_class)(
      arguments.operand, catalogue, scratch);
  check_grade_outputs(arguments);
  const std::optional<Sandbox> sandbox = choose_sandbox(paths, arguments);
  if (sandbox) marking.sandbox = &*sandbox;
  if (arguments.has("--feedback") || arguments.has("--gradescope"))
    marking.verdicts = scratch / "verdicts";

  StatusLine status_line;
  // Before any judging, so that no build competes with a submission's time limit.
  for (const Lesson& lesson : lessons) {
    const bool handed_in = std::any_of(
        found.students.begin(), found.students.end(),
        [&](const Student& student) { return student.submissions.contains(lesson.name); });
    if (handed_in) prepare_lesson_test(paths, lesson, status_line.listener());
  }
  const Marks marks =
      mark_class(paths, found.students, lessons, marking, [&](std::size_t done, std::size_t total) {
        status_line.show(fmt::format("judged {} of {} files", done, total));
      });
  status_line.erase();

  // An interrupt is not looked at from here on, so the marks are written whole or not at all.
  if (arguments.has("--csv")) write_file(arguments.value("--csv"), to_csv(marks));
  if (arguments.has("--junit")) write_file(arguments.value("--junit"), to_junit(marks));
  if (arguments.has("--gradebook"))
    write_file(arguments.value("--gradebook"), to_gradebook(marks, points));
  if (arguments.has("--gradescope"))
    write_file(arguments.value("--gradescope"), to_gradescope(marks, points));
  if (arguments.has("--feedback")) write_feedback(arguments.value("--feedback"), marks, points);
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
