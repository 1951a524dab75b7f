#include <fmt/core.h>

#include "render/pictures/viewer.hpp"
#include "render/terminal/costs.hpp"
#include "runner/commands/programs/own_program.hpp"
#include "runner/console/console.hpp"
#include "runner/console/pictures.hpp"
#include "runner/console/verdicts.hpp"
#include "runner/pipeline/json.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

/// A template's name stands for all of its instances.
void keep_only(const std::string& wanted, report::Sketch& sketch) {
  const auto is_other = [&](const std::string& name) {
    return name != wanted && !name.starts_with(wanted + '<');
  };
  std::vector<std::string> names;
  names.reserve(sketch.types.size());
  for (const report::TypeLayout& type : sketch.types) names.push_back(type.shape.name);
  std::erase_if(sketch.types, [&](const auto& type) { return is_other(type.shape.name); });
  std::erase_if(sketch.advice, [&](const auto& advice) { return is_other(advice.type); });
  if (!sketch.types.empty() || !sketch.advice.empty()) return;
  const std::string nearest = nearest_names(wanted, names);
  throw Error(fmt::format("no struct called \"{}\" reaches a kernel. {}", wanted,
                          nearest.empty() ? "Leave out --type to see those that do."
                                          : fmt::format("Did you mean {}?", nearest)));
}

void write_layouts(render::Page& page, const OwnProgram& run) {
  const Simulation& simulation = run.simulation;
  const bool is_whole = simulation.ending.succeeded() && exit_status(simulation) == 0;
  if (!is_whole) write_simulation(page, simulation);
  if (!simulation.reported) return;
  if (simulation.is_partial()) {
    page.gap();
    page.paragraph("Partial layouts, of what ran before the limit:", 0, render::Tone::strong);
  }
  for (const report::TypeLayout& type : simulation.sketch.types) render::write_layout(page, type);
  if (simulation.sketch.types.empty()) page.paragraph("No struct reaches a kernel.");
  if (run.withholds_advice) {
    page.gap();
    page.paragraph("Pass this lesson to see what another layout would cost.");
  } else if (simulation.report.faults.empty() || simulation.is_partial()) {
    render::write_advice(page, simulation.sketch.advice);
  }
}

int layout(const Arguments& arguments) {
  OwnProgram run = run_own_program(arguments, Stream::error);
  Simulation& simulation = run.simulation;
  if (arguments.has("--type") && (exit_status(simulation) == 0 || simulation.is_partial()))
    keep_only(arguments.value("--type"), simulation.sketch);
  render::Page page = new_page();
  write_layouts(page, run);
  print(page);
  if (const Output json = json_output(arguments)) json.write(to_json_text_with_layouts(simulation));
  if (const Output html = html_output(arguments)) {
    render::Page plain;
    write_layouts(plain, run);
    render::Subject subject = subject_of(simulation);
    subject.leads_with_structs = true;
    html.write(render::to_html(subject, simulation.source.name, plain.text()));
  }
  return exit_status(simulation);
}

const Registration layout_command("layout", layout);

}  // namespace
}  // namespace structlings::runner
