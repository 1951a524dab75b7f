// Commands that other parts of the project call.

#include "course/catalogue.hpp"
#include "runner/command.hpp"
#include "runner/pipeline/card.hpp"

namespace structlings::runner {
namespace {

int full_name(const Arguments& arguments) {
  print(Catalogue(Paths::locate().course).find(arguments.operand).name);
  return status::passed;
}

int probe_card(const Arguments& /*arguments*/) {
  say(probe_driver());
  return status::passed;
}

const Registration name_command("name", full_name);

const Registration probe_card_command("probe-card", probe_card);

}  // namespace
}  // namespace structlings::runner
