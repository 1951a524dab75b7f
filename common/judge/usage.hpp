#pragma once

#include <cstdint>
#include <vector>

#include "report/report.hpp"

namespace structlings::judge {

using report::Metric;
using report::Operation;
using report::Residence;

/// What the simulator counted during one `Trial::run`.
struct Usage {
  report::Counts counts;  ///< Of all launches together.
  std::vector<report::Launch> launches;
  std::vector<report::Operation> operations;
  std::uint64_t peak_device_bytes = 0;
  int first_launch = 0;  ///< Where `launches` begins in the whole report.

  std::uint64_t blocks() const;
  std::uint64_t calls(Operation::Kind kind) const;
  /// Sets the budget's line and launch to those that waste most of its metric.
  void blame(report::Budget& budget) const;
};

}  // namespace structlings::judge
