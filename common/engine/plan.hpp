#pragma once

#include "engine/alu/alu.hpp"
#include "ptx/function.hpp"

namespace structlings::engine {

/// How the executor runs one instruction.
struct Plan {
  enum Input : std::uint8_t { launch = 1, block = 2, warp = 4, other = 8, anything = 15 };

  Compute compute = nullptr;  ///< If it computes.
  /// What its results depend on. A kernel starts by working out much the same in every warp, so an
  /// instruction is skipped if none of its inputs has changed since its frame was last used.
  std::uint8_t inputs = anything;
  /// How many plain instructions start here: those that have no guard, compute one result from at
  /// most three sources, and read no clock.
  std::uint32_t plain_run = 0;
  bool is_temporary = false;  ///< No lane that waits elsewhere can need its result's old value.
};

/// A plan for each instruction. Those that we lack become `Op::unsupported`.
std::vector<Plan> make_plans(ptx::Function& function);

}  // namespace structlings::engine
