#pragma once

// Turns the versions of lessons into programs that time themselves.

#include <memory>
#include <string>
#include <vector>

#include "runner/commands/bench/saved_run.hpp"
#include "runner/pipeline/attempt.hpp"

namespace structlings::runner::bench {

struct Version {
  std::string name;
  Role role;
  Source source;

  // Set by `build_programs`.
  std::string program;  ///< Empty if it is not to be timed.
  std::string reason;   ///< Why not.
  int status = 0;       ///< What `check` would exit with, if that reason is the code's fault.
  std::vector<report::Budget> budgets;
  std::unique_ptr<Attempt> attempt;  ///< Owns the program's folder.
};

struct Contest {
  Lesson lesson;
  std::vector<Version> versions;
};

/// Whether the lesson has a cost, and so a workload.
bool has_workload(const Paths& paths, const Lesson& lesson);

/// The broken version and the solutions, and with `compare` the peers and experiments.
Contest course_versions(const Paths& paths, const Lesson& lesson, bool compare);

/// Judges each version on the simulator and links those that may run, using every core.
void build_programs(const Paths& paths, const Card& card, std::vector<Contest>& contests,
                    const OnActivity& on_activity);

}  // namespace structlings::runner::bench
