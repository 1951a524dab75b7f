#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "ptx/data_flow.hpp"
#include "ptx/function.hpp"

namespace structlings::analysis {

/// One access on a card.
struct CardAccess {
  unsigned width = 0;      ///< 0 for none.
  std::int64_t shift = 0;  ///< From the PTX's address to the card's.
};

/// What one access in the PTX becomes.
using CardAccesses = std::array<CardAccess, 2>;

/// ptxas narrows a vector load to the fields that are used, and splits it if those are two that
/// make no aligned pair. Returns an entry for each instruction.
inline std::vector<CardAccesses> narrow_to_used_fields(const ptx::Function& function) {
  const ptx::Registers is_read = ptx::registers_read(function);
  std::vector<CardAccesses> plan;
  plan.reserve(function.code.size());
  for (const ptx::Instruction& instruction : function.code) {
    CardAccesses& accesses = plan.emplace_back(CardAccesses{{{instruction.width()}}});
    const unsigned size = ptx::size_of(instruction.type);
    if (instruction.op != ptx::Op::load || instruction.is_volatile || size < 4) continue;
    unsigned used = 0;
    for (unsigned i = 0; i < instruction.result_count; ++i) {
      if (is_read[instruction.results[i].index]) used |= 1U << i;
    }
    if (used == 0 || std::popcount(used) > 2) continue;
    const std::int64_t first = std::countr_zero(used), last = std::bit_width(used) - 1;
    const bool pair = used == 0b0011 || used == 0b1100;
    accesses[0] = {pair ? 2 * size : size, first * size};
    if (!pair && last != first) accesses[1] = {size, last * size};
  }
  return plan;
}

}  // namespace structlings::analysis
