#pragma once

#include "runner/command.hpp"
#include "runner/pipeline/simulation.hpp"
#include "support/output.hpp"

namespace structlings::runner {

Output json_output(const Arguments& arguments);
Output html_output(const Arguments& arguments);

/// A run of `sim` or `layout`.
struct OwnProgram {
  Simulation simulation;
  /// It is a lesson that has not been passed, so the advice on its layout has been taken out.
  bool withholds_advice = false;
};

/// Runs the file that the arguments name, or the learner's file of a lesson with that lesson's
/// demo. The program's standard output goes to `output`.
OwnProgram run_own_program(const Arguments& arguments, Stream output);

/// Runs the executable that the arguments name.
Simulation launch_program(const Arguments& arguments);

}  // namespace structlings::runner
