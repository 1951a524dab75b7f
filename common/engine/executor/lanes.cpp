// Between masks and rows. These loops have no branch and no shift, so that they are vectorised.

#include "engine/lanes.hpp"

namespace structlings::engine {
namespace {

constexpr Register lane_bits = [] {
  Register bits{};
  for (unsigned lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

}  // namespace

STRUCTLINGS_WIDE void copy_lanes(Row& __restrict to, const Row& __restrict from, Mask lanes) {
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint64_t kept = 0 - std::uint64_t{(lane_bits[lane] & lanes) == 0};
    to[lane] = (to[lane] & kept) | (from[lane] & ~kept);
  }
}

STRUCTLINGS_WIDE Mask odd_lanes(const Row& row) {
  std::uint64_t lanes = 0;
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < warp_size; ++lane)
    lanes |= (0 - (row[lane] & 1)) & lane_bits[lane];
  return lanes;
}

void fill_lanes(Row& to, std::uint64_t value, Mask lanes) {
  Register values;
  values.fill(value);
  copy_lanes(to, values, lanes);
}

}  // namespace structlings::engine
