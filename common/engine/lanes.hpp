#pragma once

#include <array>
#include <bit>
#include <cstdint>

/// Compiles a loop over lanes twice, and lets the loader take the one that this processor can run.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define STRUCTLINGS_WIDE [[gnu::target_clones("avx2", "default")]]
#else
#define STRUCTLINGS_WIDE
#endif

namespace structlings::engine {

inline constexpr unsigned warp_size = 32;

/// One bit a lane.
using Mask = std::uint32_t;
inline constexpr Mask all_lanes = ~Mask{0};

/// One register of a whole warp. Bits above the width of the register's type mean nothing.
using Row = std::array<std::uint64_t, warp_size>;

/// A row that the interpreter works on. No vector of the host then straddles two cache lines.
struct alignas(64) Register : Row {};
inline constexpr Register zeros{};

constexpr Mask lane_bit(unsigned lane) { return Mask{1} << lane; }
constexpr unsigned first_lane(Mask lanes) { return std::countr_zero(lanes); }
constexpr bool has_lane(Mask lanes, unsigned lane) { return (lanes >> lane & 1) != 0; }

/// `for (unsigned lane : Lanes{mask})` visits the set bits, lowest first.
struct Lanes {
  Mask rest;

  Lanes begin() const { return *this; }
  static Lanes end() { return {0}; }
  unsigned operator*() const { return first_lane(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const Lanes&) const = default;
};

/// Copies some lanes, and leaves the others as they are. The rows must not be the same.
void copy_lanes(Row& to, const Row& from, Mask lanes);
/// Likewise, with one value for them all.
void fill_lanes(Row& to, std::uint64_t value, Mask lanes);
/// The lanes whose lowest bit is set.
Mask odd_lanes(const Row& row);

constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

}  // namespace structlings::engine
