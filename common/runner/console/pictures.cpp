#include "runner/console/pictures.hpp"

#include <fmt/core.h>

#include "render/pictures/viewer.hpp"
#include "runner/console/verdicts.hpp"

namespace structlings::runner {

render::Subject subject_of(const Simulation& simulation) {
  return {{simulation.source.name, simulation.source.text, &simulation.other_files},
          simulation.report,
          simulation.sketch};
}

render::Subject subject_of(const Lesson& lesson, const Verdict& verdict) {
  render::Subject subject = subject_of(verdict);
  subject.picture = lesson.picture;
  subject.stopped = !verdict.correct();
  if (verdict.correct()) subject.budgets = verdict.judgement.budgets;
  return subject;
}

std::string viewer_page(const Simulation& simulation) {
  render::Page page;
  write_simulation(page, simulation);
  return render::to_html(subject_of(simulation), simulation.source.name, page.text());
}

std::string viewer_page(const Lesson& lesson, const Verdict& verdict) {
  render::Page page;
  write_verdict(page, lesson, verdict);
  return render::to_html(subject_of(lesson, verdict),
                         fmt::format("{}: {}", lesson.label(), headline_of(verdict)), page.text());
}

Format viewer_format() {
  return marked_format("a page of pictures from Structlings", "<!doctype html>",
                       R"(<svg class="figure" id="patterns")");
}

}  // namespace structlings::runner
