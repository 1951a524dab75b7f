#pragma once

// How long a launch would take on a full GPU: as long as its busiest part needs.
// docs/estimates.md explains the model, and gives its errors.

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "report/layout.hpp"

namespace structlings::analysis {

/// Rates are for the whole GPU, per nanosecond.
struct Gpu {
  std::string_view name;
  double dram_bytes;
  double scattered_dram_bytes;  ///< When each piece lies far from the last.
  double l1_cycles;             ///< Shared memory takes its wavefronts from these too.
  double partial_store_steps;   ///< One for each sector, and one for each cache line.
  double atomics_in_a_unit;     ///< Of memory, whose atomics take turns.
  double repeated_atomics;      ///< Of lanes in one warp that have the same address.
  double issue_slots;
  double storing_warps;  ///< That do nothing but store.
  double loading_warps;  ///< That do nothing but wait for one load.
  unsigned atomic_unit_bytes;
};

inline constexpr double h100_cycles = 132 * 1.98;  // SMs, and GHz
inline constexpr Gpu gpu{.name = "an H100",
                         .dram_bytes = 3000,
                         .scattered_dram_bytes = 1900,
                         .l1_cycles = h100_cycles,
                         .partial_store_steps = 115,
                         .atomics_in_a_unit = 1.3,
                         .repeated_atomics = 85,
                         .issue_slots = 3.6 * h100_cycles,
                         .storing_warps = 12.4,
                         .loading_warps = 8.9,
                         .atomic_unit_bytes = 512};

/// The nanoseconds for which a launch, or some of its requests, keeps each part of the GPU busy.
struct Times {
  using Limit = report::Advice::Limit;

  std::array<double, names_of(Limit{}).size()> of{};

  Times& operator+=(const Times& other) {
    for (std::size_t i = 0; i < of.size(); ++i) of[i] += other.of[i];
    return *this;
  }

  /// L1 and shared memory are one unit, so their times add up.
  double total() const {
    return std::max(std::ranges::max(of), of[Limit::l1] + of[Limit::shared_memory]);
  }
  Limit limit() const {
    if (std::ranges::max(of) < total())
      return of[Limit::l1] > of[Limit::shared_memory] ? Limit::l1 : Limit::shared_memory;
    return static_cast<Limit>(std::ranges::max_element(of) - of.begin());
  }
};

}  // namespace structlings::analysis
