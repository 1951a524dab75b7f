#pragma once

// Fills the <!--figure KEY-->...<!--/figure--> markers of the course's pages from a recorded run.

#include <string>
#include <string_view>
#include <vector>

#include "runner/commands/bench/saved_run.hpp"

namespace structlings::runner::bench {

/// The Markdown that a key such as "09 one-field time fixed" stands for; docs/recording.md lists
/// them. Throws Error if the run has no such figure.
std::string figure_for(const Run& run, std::string_view key);

/// The least and the greatest that a factor is in these runs: "22x to 76x".
std::string range_for(const std::vector<Run>& runs, std::string_view key);

/// The path of the recorded run that the pages quote, or nothing if none is chosen.
std::string quoted_run(const Paths& paths);

/// Rewrites the pages from that run, and returns how many figures changed. If a marker is wrong it
/// throws Error, having written nothing.
std::size_t fill_figures(const Paths& paths, const Run& run);

}  // namespace structlings::runner::bench
