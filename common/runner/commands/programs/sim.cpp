#include "runner/commands/programs/own_program.hpp"
#include "runner/console/console.hpp"
#include "runner/console/pictures.hpp"
#include "runner/console/verdicts.hpp"
#include "runner/pipeline/json.hpp"

namespace structlings::runner {
namespace {

int report_on(const Simulation& simulation, const Arguments& arguments) {
  render::Page page = new_page(Stream::error);
  write_simulation(page, simulation);
  print(page, Stream::error);
  if (const Output json = json_output(arguments)) json.write(to_json_text(simulation));
  if (const Output html = html_output(arguments)) html.write(viewer_page(simulation));
  return exit_status(simulation);
}

int sim(const Arguments& arguments) {
  return report_on(run_own_program(arguments, Stream::out).simulation, arguments);
}

int launch(const Arguments& arguments) { return report_on(launch_program(arguments), arguments); }

const Registration sim_command("sim", sim);
const Registration launch_command("launch", launch);

}  // namespace
}  // namespace structlings::runner
