#pragma once

#include <array>

#include "engine/lanes.hpp"
#include "ptx/instruction.hpp"

namespace structlings::engine {

struct Operands {
  std::array<Row*, 4> results{};
  std::array<const Row*, 5> sources{&zeros, &zeros, &zeros, &zeros, &zeros};
};

/// Computes an instruction for all 32 lanes, active or not, so no input may trap. A result may be
/// the same row as a source.
using Compute = void (*)(const ptx::Instruction&, const Operands&);

/// Null for a combination of operation, type and modifiers that we lack.
Compute select_compute(const ptx::Instruction& instruction);

/// The value that an atomic instruction leaves in memory.
std::uint64_t atomic_result(const ptx::Instruction& instruction, ptx::Space space,
                            std::uint64_t old, std::uint64_t first, std::uint64_t second);
bool is_known_atomic(const ptx::Instruction& instruction);

/// Widens the low bits of a register to 64, with or without their sign.
struct Extend {
  explicit constexpr Extend(ptx::Type type)
      : bits(8 * ptx::size_of(type)),
        mask(low_bits(bits)),
        sign(ptx::is_signed(type) ? mask / 2 + 1 : 0) {}
  constexpr std::uint64_t operator()(std::uint64_t value) const {
    return ((value & mask) ^ sign) - sign;
  }
  /// Maps values to unsigned numbers that have the same order.
  constexpr std::uint64_t rank(std::uint64_t value) const { return (value & mask) ^ sign; }

  unsigned bits;
  std::uint64_t mask;
  std::uint64_t sign;
};

}  // namespace structlings::engine
