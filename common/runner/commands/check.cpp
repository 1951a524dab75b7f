#include "runner/command.hpp"
#include "runner/console/console.hpp"
#include "runner/console/course.hpp"
#include "runner/console/pictures.hpp"
#include "runner/console/verdicts.hpp"
#include "runner/pipeline/json.hpp"

namespace structlings::runner {
namespace {

int check(const Arguments& arguments) {
  const Course course;
  const bool own_work = !arguments.has("--file");
  const Lesson& lesson = course.choose(arguments.operand, arguments.value("--file"));
  const std::string file = own_work ? course.open(lesson) : arguments.value("--file");
  Source source = read_source(file);
  const Output json{arguments.value("--json"), report_format()};
  const Output picture{arguments.value("--picture"),
                       marked_format("a picture that check drew", "<svg ", ">Drawn by check.<")};
  check_outputs({json, picture}, {file});

  StatusLine status_line;
  Attempt attempt(course.paths, lesson, std::move(source), status_line.listener());
  Verdict verdict = attempt.judge();
  status_line.erase();
  if (own_work) course.workspace.record_check(lesson, verdict.passed());
  render::Page page = new_page();
  write_verdict(page, lesson, verdict);
  print(page);

  const CardRun card =
      try_card(attempt, verdict, arguments.has("--no-gpu"), status_line.listener());
  status_line.erase();
  name_lessons(course.catalogue, verdict.report);
  if (json) json.write(to_json_text(verdict, card));
  if (picture) {
    if (const auto figure = render::main_figure(subject_of(lesson, verdict)))
      picture.write(render::to_svg_file(*figure, "Drawn by check."));
  }
  page = new_page();
  write_card_run(page, card, verdict);
  if (own_work) course.write_next_steps(page, lesson, verdict.passed());
  print(page);
  return verdict.exit_status();
}

const Registration check_command("check", check);

}  // namespace
}  // namespace structlings::runner
