#include "engine/pattern.hpp"

#include <algorithm>

namespace structlings::engine {
namespace {

/// Makes a new pattern in the first of two places, whose old one moves to the second.
[[gnu::noinline]] const std::shared_ptr<Pattern>& work_out(std::shared_ptr<Pattern>* places,
                                                           std::uint64_t id, const Row& addresses,
                                                           std::uint64_t origin, Mask lanes,
                                                           unsigned width) {
  std::swap(places[0], places[1]);
  if (places[0].use_count() != 1) places[0] = std::make_shared<Pattern>();
  Pattern& pattern = *places[0];
  pattern.id = id;
  pattern.lanes = lanes;
  pattern.width = width;
  for (unsigned lane = 0; lane < warp_size; ++lane)
    pattern.offsets[lane] = addresses[lane] - origin;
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
  return places[0];
}

}  // namespace

STRUCTLINGS_WIDE const std::shared_ptr<Pattern>& Patterns::find(const Row& addresses,
                                                                std::uint64_t origin, Mask lanes,
                                                                unsigned width) {
  const auto offset = [&](unsigned lane) { return addresses[lane] - origin; };
  const std::uint64_t hash = (offset(0) + (offset(1) << 7) + (offset(16) << 19) +
                              (offset(31) << 33) + (std::uint64_t{lanes} << 5) * 0x10001 + width) *
                             0x9E3779B97F4A7C15;
  std::shared_ptr<Pattern>* const places = &recent_[(hash >> 54) & ~std::uint64_t{1}];
  for (const int i : {0, 1}) {
    const Pattern* known = places[i].get();
    if (known == nullptr || known->lanes != lanes || known->width != width) continue;
    std::uint64_t difference = 0;
#pragma GCC unroll 8
    for (unsigned lane = 0; lane < warp_size; ++lane)
      difference |= offset(lane) ^ known->offsets[lane];
    if (difference == 0) return places[i];
  }
  return work_out(places, ++count_, addresses, origin, lanes, width);
}

}  // namespace structlings::engine
