#include "engine/pattern.hpp"

#include <algorithm>

namespace structlings::engine {
namespace {

void work_out(Pattern& pattern) {
  std::array<std::int64_t, warp_size> sorted{};
  unsigned size = 0;
  std::uint64_t low = 0;
  for (const unsigned lane : Lanes{pattern.lanes}) {
    sorted[size++] = static_cast<std::int64_t>(pattern.offsets[lane]);
    low |= pattern.offsets[lane];
  }
  if (!std::is_sorted(sorted.begin(), sorted.begin() + size))
    std::sort(sorted.begin(), sorted.begin() + size);
  pattern.begin = sorted[0];
  pattern.end = static_cast<std::int64_t>(std::uint64_t{pattern.width} + sorted[size - 1]);
  pattern.aligned = (low & (pattern.width - 1)) == 0;
  unsigned distinct = 0, lines = 0;
  for (unsigned i = 0; i < size; ++i) {
    const std::uint64_t within = sorted[i] & (Pattern::line_size - 1);
    const auto line = static_cast<std::int64_t>(sorted[i] - within);
    if (lines == 0 || pattern.line_store[lines - 1].offset != line)
      pattern.line_store[lines++] = {line, 0};
    pattern.line_store[lines - 1].bytes |= low_bits(pattern.width) << within;
    distinct += i == 0 || sorted[i] != sorted[i - 1] ? 1 : 0;
  }
  pattern.lane_count = size;
  pattern.distinct_addresses = distinct;
  pattern.line_count = lines;
}

}  // namespace

STRUCTLINGS_WIDE bool Pattern::matches(const Row& addresses, std::uint64_t origin, Mask of_lanes,
                                       unsigned of_width) const {
  std::uint64_t difference = 0;
#pragma GCC unroll 8
  for (unsigned lane = 0; lane < warp_size; ++lane)
    difference |= (addresses[lane] - origin) ^ offsets[lane];
  return difference == 0 && lanes == of_lanes && width == of_width;
}

const std::shared_ptr<Pattern>& Patterns::find(const Row& addresses, std::uint64_t origin,
                                               Mask lanes, unsigned width) {
  std::uint64_t hash = std::uint64_t{lanes} << 8 | width;
  for (const unsigned lane : {0, 1, 16, 31})
    hash = (hash + addresses[lane] - origin) * 0x9E3779B97F4A7C15;
  // Each has two places, and takes that of the older one.
  std::shared_ptr<Pattern>* const places = &recent_[(hash >> 54) & ~std::uint64_t{1}];
  for (const int i : {0, 1}) {
    if (places[i] != nullptr && places[i]->matches(addresses, origin, lanes, width))
      return places[i];
  }
  std::swap(places[0], places[1]);
  if (places[0].use_count() != 1) places[0] = std::make_shared<Pattern>();
  Pattern& pattern = *places[0];
  pattern.id = ++count_;
  pattern.lanes = lanes;
  pattern.width = width;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    pattern.offsets[lane] = addresses[lane] - origin;
  work_out(pattern);
  return places[0];
}

}  // namespace structlings::engine
