#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/memory.hpp"
#include "ptx/function.hpp"

namespace structlings::analysis {

using ptx::Op;

/// Alignment is counted in low bits that are always zero. Four prove the widest access aligned.
inline constexpr unsigned most_zeros = 4;

inline unsigned zeros_of(std::uint64_t value) {
  return std::min<unsigned>(std::countr_zero(value), most_zeros);
}

/// The value of an operand that is a plain number.
inline std::optional<std::uint64_t> literal(const ptx::Function& function, ptx::Operand operand) {
  if (operand.kind != ptx::Operand::constant) return std::nullopt;
  const ptx::Constant& constant = function.constants[operand.index];
  return constant.symbol.empty() ? std::optional(constant.value) : std::nullopt;
}

/// Whether it computes one integer, whose low bits follow from the low bits of its sources.
inline bool is_integer_arithmetic(const ptx::Instruction& instruction) {
  return instruction.computes() && instruction.result_count == 1 && !instruction.carry_in &&
         !instruction.saturate && instruction.mode != ptx::Mode::hi &&
         !ptx::is_float(instruction.type) && !ptx::is_float(instruction.source_type);
}

/// What ptxas can prove about the alignment of a function's registers, over all their assignments.
/// It starts from the places of the shared variables, and ignores their declared alignment.
class KnownAlignment {
 public:
  KnownAlignment(const ptx::Function& function, std::span<const engine::Region> shared)
      : function_(function), shared_(shared), registers_(function.register_count, most_zeros) {
    for (bool changed = true; changed;) {
      changed = false;
      for (const ptx::Instruction& instruction : function.code) {
        const unsigned result = zeros_of_result(instruction);
        for (unsigned i = 0; i < instruction.result_count; ++i) {
          unsigned& known = registers_[instruction.results[i].index];
          changed = changed || result < known;
          known = std::min(known, result);
        }
      }
    }
  }

  unsigned zeros(ptx::Operand operand) const {
    if (operand.kind == ptx::Operand::reg) return registers_[operand.index];
    if (operand.kind == ptx::Operand::none) return most_zeros;
    if (operand.kind == ptx::Operand::special) return 0;
    const ptx::Constant& constant = function_.constants[operand.index];
    return zeros_of(constant.value |
                    (constant.symbol.empty() ? 0 : place_of(constant).value_or(1)));
  }

  /// The place in the block's shared memory of the variable that a constant names.
  std::optional<std::uint64_t> place_of(const ptx::Constant& constant) const {
    for (const engine::Region& region : shared_) {
      if (region.symbol == constant.symbol) return region.offset;
    }
    return std::nullopt;
  }

 private:
  unsigned zeros_of_result(const ptx::Instruction& instruction) const {
    if (!is_integer_arithmetic(instruction)) return 0;
    const unsigned a = zeros(instruction.sources[0]), b = zeros(instruction.sources[1]);
    switch (instruction.op) {
      case Op::mov:
      case Op::cvt:
      case Op::cvta:
      case Op::cvta_to:
      case Op::neg:
        return a;
      case Op::add:
      case Op::sub:
      case Op::bit_or:
      case Op::bit_xor:
      case Op::selp:
        return std::min(a, b);
      case Op::bit_and:
        return std::max(a, b);
      case Op::mul:
      case Op::mad:
        return std::min(a + b, zeros(instruction.sources[2]));
      case Op::shl:
        return std::min<std::uint64_t>(
            a + literal(function_, instruction.sources[1]).value_or(0) % 64, most_zeros);
      default:
        return 0;
    }
  }

  const ptx::Function& function_;
  std::span<const engine::Region> shared_;
  std::vector<unsigned> registers_;
};

}  // namespace structlings::analysis
