#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/lanes.hpp"

namespace structlings::engine {

/// Which bytes a warp's request asks for, wherever it lies. A kernel makes millions of requests in
/// a few patterns, so what follows from the pattern alone is worked out once.
struct Pattern {
  static constexpr std::uint64_t line_size = 64;
  struct Line {
    std::int64_t offset = 0;
    std::uint64_t bytes = 0;  ///< A bit for each.
  };

  std::uint64_t id = 0;  ///< No other pattern of its engine has had it.
  Mask lanes = 0;
  unsigned width = 0;
  /// From the request's origin, which is the start of its first lane's line.
  Row offsets{};
  std::int64_t begin = 0;
  std::int64_t end = 0;
  bool aligned = true;  ///< If not, its lines mean nothing.
  unsigned lane_count = 0;
  unsigned distinct_addresses = 0;
  unsigned line_count = 0;
  std::array<Line, warp_size> line_store;

  bool matches(const Row& addresses, std::uint64_t origin, Mask of_lanes, unsigned of_width) const;
  /// In ascending order.
  std::span<const Line> lines() const { return {line_store.data(), line_count}; }
};

/// The patterns that were seen lately.
class Patterns {
 public:
  /// The next call may put another pattern in the place that it returns, but never empties it.
  const std::shared_ptr<Pattern>& find(const Row& addresses, std::uint64_t origin, Mask lanes,
                                       unsigned width);

 private:
  std::vector<std::shared_ptr<Pattern>> recent_{1024};
  std::uint64_t count_ = 0;
};

/// Remembers what was lately worked out for a pattern and a few more numbers.
template <class Value, std::size_t size = 1, unsigned bits = 12>
class PatternMemo {
 public:
  using Key = std::array<std::uint64_t, size>;

  template <class Work>
  const Value& of(const Pattern& pattern, const Key& key, Work work) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    std::uint64_t hash = pattern.id * golden_ratio;
    for (const std::uint64_t number : key) hash = (hash + number) * golden_ratio;
    // Each key has two places, and takes that of the older one.
    Entry* const places = &entries_[hash >> (64 - bits) & ~std::uint64_t{1}];
    for (const int i : {0, 1}) {
      std::uint64_t difference = places[i].id ^ pattern.id;
      for (std::size_t k = 0; k < size; ++k) difference |= places[i].key[k] ^ key[k];
      if (difference == 0) return places[i].value;
    }
    places[1] = places[0];
    places[0] = {pattern.id, key, work()};
    return places[0].value;
  }

 private:
  struct Entry {
    std::uint64_t id = 0;
    Key key{};
    Value value{};
  };
  std::vector<Entry> entries_{std::size_t{1} << bits};
};

}  // namespace structlings::engine
