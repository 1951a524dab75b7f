// The limits here were fitted to what ptxas 13.0 makes for sm_90 of loops of many sizes.

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "analysis/counts/ptxas/symbolic_values.hpp"
#include "engine/warp.hpp"

namespace structlings::analysis {

using ptx::Instruction;
using ptx::Op;

inline std::int64_t as_int(std::uint64_t value) { return static_cast<std::int32_t>(value); }

/// What the instruction adds to its own result, if it is of the form `r = r + literal`.
inline std::optional<std::uint64_t> step_of(const ptx::Function& function,
                                            const Instruction& instruction) {
  const bool steps = instruction.op == Op::add && is_integer_arithmetic(instruction) &&
                     instruction.guard.kind == ptx::Operand::none &&
                     instruction.results[0] == instruction.sources[0];
  return steps ? literal(function, instruction.sources[1]) : std::nullopt;
}

/// The one instruction of the body that assigns the register, if there is only one.
inline const Instruction* only_assignment(std::span<const Instruction> body, ptx::Operand reg) {
  const Instruction* found = nullptr;
  reg.negated = false;
  for (const Instruction& instruction : body) {
    if (std::count(instruction.results.begin(), instruction.results.end(), reg) == 0) continue;
    if (found != nullptr) return nullptr;
    found = &instruction;
  }
  return found;
}

/// `turns` is 0 when only the run tells.
inline std::size_t copies_for(std::span<const Instruction> body, std::int64_t turns) {
  const std::int64_t size = std::ssize(body);
  const std::int64_t accesses = std::count_if(body.begin(), body.end(), [](const auto& in) {
    return in.op == Op::load || in.op == Op::store;
  });
  // ptxas makes 4 copies, then 2, then 1 of such a loop, but knows only the alignment of a pair.
  if (turns == 0) return size <= 28 + accesses * 5 / 4 ? 2 : 1;

  const std::int64_t cost = size + accesses;
  if (turns * (cost - 15) <= 355 && turns * cost <= 3000) return turns;
  if (cost > 80) return 1;
  std::int64_t copies = 400 / cost;
  while (turns % copies != 0) --copies;
  return copies;
}

/// A counted loop of one basic block that ptxas unrolls, so that accesses of several turns merge.
struct UnrolledLoop {
  std::size_t begin = 0;
  std::size_t end = 0;     ///< One past its branch.
  std::size_t copies = 0;  ///< Of its body.
  bool completely = false;

  ptx::Operand counter;
  std::size_t increment = 0;  ///< The instruction that steps the counter.
  std::int64_t start = 0;
  std::int64_t step = 0;
  ptx::Operand bound;
  bool inclusive = false;  ///< It goes on when the counter equals the bound.

  std::int64_t turns(std::uint64_t bound_value) const {
    const std::int64_t distance = (as_int(bound_value) - start) * (step < 0 ? -1 : 1);
    return std::max<std::int64_t>((distance - (inclusive ? 0 : 1)) / std::abs(step) + 1, 1);
  }

  /// Which copy of the body these lanes are in, or `copies` in a turn that is left over.
  std::size_t copy_at(const engine::Step& at) const {
    const unsigned lane = engine::first_lane(at.lanes);
    const bool stepped = at.frame.routine->function.index_of(at.instruction) > increment;
    const std::size_t turn =
        (as_int(at.frame.read(counter)[lane]) - start) / step - (stepped ? 1 : 0);
    const std::size_t whole = turns(at.frame.read(bound)[lane]) / copies * copies;
    return turn < whole ? turn % copies : copies;
  }
};

/// The loop from `begin` to `end`, if ptxas unrolls it. `values` are those on entry.
inline std::optional<UnrolledLoop> unrolled_loop(const ptx::Function& function, std::size_t begin,
                                                 std::size_t end, SymbolicValues& values) {
  const std::span body(function.code.data() + begin, end - begin);
  const ptx::Operand guard = body.back().guard;
  if (body.front().never_unrolled || guard.kind != ptx::Operand::reg) return std::nullopt;
  const Instruction* test = only_assignment(body, guard);
  if (test == nullptr || test->op != Op::setp || test->mode != ptx::Mode::none) return std::nullopt;
  const Instruction* increment = only_assignment(body, test->sources[0]);
  if (increment == nullptr || increment > test) return std::nullopt;
  const std::int64_t step = as_int(step_of(function, *increment).value_or(0));
  const SymbolicValue start = values.of(test->sources[0]);
  if (step == 0 || start.base != SymbolicValue::no_base) return std::nullopt;

  UnrolledLoop loop{.begin = begin,
                    .end = end,
                    .counter = test->sources[0],
                    .increment = function.index_of(*increment),
                    .start = as_int(start.offset),
                    .step = step,
                    .bound = test->sources[1],
                    .inclusive = ((test->outcomes & ptx::equal) != 0) != guard.negated};
  const auto bound = literal(function, loop.bound);
  const std::int64_t turns = bound ? loop.turns(*bound) : 0;
  loop.copies = copies_for(body, turns);
  loop.completely = static_cast<std::int64_t>(loop.copies) == turns;
  return loop.copies > 1 ? std::optional(loop) : std::nullopt;
}

}  // namespace structlings::analysis
