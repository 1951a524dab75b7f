#pragma once

#include <unordered_map>
#include <utility>

#include "analysis/counts/sectors.hpp"
#include "analysis/layouts/time_model.hpp"
#include "engine/events.hpp"

namespace structlings::analysis {

/// The compiler has a warp combine its integers before it sends them to one address.
inline bool is_combined_atomic(const engine::Access& access) {
  return access.pattern->distinct_addresses == 1 && !ptx::is_float(access.step.instruction.type);
}

/// How long a launch's atomics on global memory must wait for each other.
class Contention {
 public:
  /// `is_table` says whether the array is small enough that all blocks might share it.
  void add(const engine::Access& access, bool is_table) {
    const engine::Pattern& pattern = *access.pattern;
    const bool is_combined = is_combined_atomic(access);
    if (!is_combined) repeats_ += pattern.lane_count - pattern.distinct_addresses;
    if (!is_table) return;
    ++request_;
    block_ += std::exchange(is_new_block_, false) ? 1 : 0;
    for (const auto [region, lanes] : access.parts) {
      for (const unsigned lane : engine::Lanes{lanes}) {
        Counter& counter = counters_[access.addresses[lane]];
        if (std::exchange(counter.block, block_) != block_) ++counter.blocks;
        // Different addresses in one sector are served together.
        const bool is_repeat = std::exchange(counter.request, request_) == request_;
        std::uint64_t& last = last_request_[access.addresses[lane] / sector_size];
        if (std::exchange(last, request_) != request_ || is_repeat) ++counter.turns;
        if (is_combined) return;
      }
    }
  }

  void begin_block() { is_new_block_ = true; }

  /// In nanoseconds.
  double end_launch() {
    // A counter of one block, or of two neighbours, gets no busier as the input grows.
    const std::uint64_t many = std::min<std::uint64_t>(block_, 3);
    std::unordered_map<engine::Address, std::uint64_t> turns;
    std::uint64_t most = 0;
    for (const auto& [address, counter] : counters_) {
      if (counter.blocks >= many)
        most = std::max(most, turns[address / gpu.atomic_unit_bytes] += counter.turns);
    }
    const double time = std::max(static_cast<double>(most) / gpu.atomics_in_a_unit,
                                 static_cast<double>(repeats_) / gpu.repeated_atomics);
    *this = {};
    return time;
  }

 private:
  struct Counter {
    std::uint64_t turns = 0, blocks = 0;
    std::uint64_t block = 0, request = 0;  ///< The last ones to use it.
  };

  std::unordered_map<engine::Address, Counter> counters_;
  std::unordered_map<engine::Address, std::uint64_t> last_request_;  ///< By sector.
  std::uint64_t block_ = 0, request_ = 0;  ///< Only those with an atomic on a table count.
  bool is_new_block_ = true;
  std::uint64_t repeats_ = 0;  ///< Lanes with the same address as another in their request.
};

}  // namespace structlings::analysis
