#include "judge/usage.hpp"

#include <algorithm>
#include <map>

#include "report/metrics.hpp"

namespace structlings::judge {
namespace {

Location costliest_call(const report::MetricFacts& metric,
                        const std::vector<report::Operation>& operations) {
  std::map<Location, std::uint64_t> cost_by_line;
  for (const report::Operation& operation : operations) {
    if (const std::uint64_t cost = metric.of_call(operation))
      cost_by_line[operation.location] += cost;
  }
  const auto worst = std::max_element(cost_by_line.begin(), cost_by_line.end(),
                                      [](auto& a, auto& b) { return a.second < b.second; });
  return worst == cost_by_line.end() ? Location() : worst->first;
}

}  // namespace

std::uint64_t Usage::blocks() const {
  std::uint64_t total = 0;
  for (const report::Launch& launch : launches) total += launch.blocks();
  return total;
}

std::uint64_t Usage::calls(Operation::Kind kind) const {
  return std::count_if(operations.begin(), operations.end(),
                       [&](const report::Operation& operation) { return operation.kind == kind; });
}

void Usage::blame(report::Budget& budget) const {
  const report::MetricFacts& metric = facts_of(budget.metric);
  budget.location = metric.of_call != nullptr ? costliest_call(metric, operations) : Location();
  report::Cost most;
  for (std::size_t index = 0; index < launches.size(); ++index) {
    for (const report::Line& line : launches[index].lines) {
      if (const report::Cost wasted = metric.of_line(line.counts); wasted > most) {
        most = wasted;
        budget.location = line.location;
        budget.launch = first_launch + static_cast<int>(index);
      }
    }
  }
}

}  // namespace structlings::judge
