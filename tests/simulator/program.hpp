#pragma once

#include "judge/catch.hpp"
#include "runner/pipeline/simulation.hpp"

namespace structlings::runner {

/// A CUDA program that is built once, and run on the simulator many times.
class TestProgram {
 public:
  explicit TestProgram(const std::string& path, const CompileOptions& compile = {},
                       const std::vector<std::string>& link = {})
      : build_(paths(), read_source(path)),
        file_(build_for_simulator(build_, compile, {.shared = false, .arguments = link}, built_)) {
    INFO(built_.compiler_messages);
    REQUIRE(!file_.empty());
  }

  Simulation run(Process process, report::Extras extras = {}) {
    Simulation result = built_;
    process.arguments.insert(process.arguments.begin(), file_);
    if (process.limits.seconds == 0) process.limits.seconds = 200;
    run_on_simulator(build_, std::move(process), extras, result);
    return result;
  }

  const std::string& text() const { return built_.source.text; }

  static Paths paths() {
    Paths found = Paths::locate();
    found.simulator = SIMULATOR;
    return found;
  }

 private:
  Build build_;
  Simulation built_;
  std::string file_;
};

}  // namespace structlings::runner
