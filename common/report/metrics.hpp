#pragma once

// All that is known about each metric: how the judge finds the line to blame, what the verdict
// says of that line, and which diagram shows it.

#include <optional>
#include <utility>

#include "report/report.hpp"

namespace structlings::report {

/// The part that could be avoided, and the whole, which breaks ties.
using Cost = std::pair<std::uint64_t, std::uint64_t>;

struct MetricFacts {
  Metric metric;
  Diagram diagram;
  /// "{}" stands for the line's whole cost, in `noun`s. Empty if the budget's words say it better.
  std::string_view headline;
  std::string_view noun;
  Cost (*of_line)(const Counts&) = [](const Counts&) { return Cost(); };
  std::optional<Space> example;  ///< Where one request shows the waste.
  bool names_member = true;      ///< Whether the member of a request explains the cost.
  std::uint64_t (*of_call)(const Operation&) = nullptr;
};

const MetricFacts& facts_of(Metric metric);

}  // namespace structlings::report
