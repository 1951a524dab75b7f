#pragma once

#include "analysis/counts/sectors.hpp"
#include "analysis/layouts/declarations.hpp"

namespace structlings::analysis {

/// One request's accesses to an array, as elements and the bytes within them.
struct ElementRequest {
  engine::Mask lanes = 0;
  unsigned width = 0;
  bool is_store = false;
  engine::Address begin = 0;  ///< Of the array; in shared memory, an offset in the block's.
  engine::Row elements{};
  engine::Row offsets{};
};

/// The global traffic of one layout.
struct LayoutTraffic {
  std::uint64_t sectors = 0;
  std::uint64_t footprint = 0;
  Footprint of_block;
};

/// What one request adds to the counts. It is worked out once and then applied many times, since a
/// request that lies a whole number of laps further along its array has the same effect.
struct Effect {
  /// The elements in a lap. In any layout, that many fill a whole number of sectors.
  static constexpr std::uint64_t lap = sector_size;

  struct Visit {
    LayoutTraffic* traffic;
    std::uint64_t sectors_per_lap;
    Sectors sectors;
  };

  std::vector<std::pair<std::uint64_t*, std::uint64_t>> additions;
  std::vector<Visit> visits;

  void add(std::uint64_t& count, std::uint64_t amount) {
    if (amount != 0) additions.emplace_back(&count, amount);
  }
  [[gnu::always_inline]] void apply(unsigned warp, std::uint64_t laps) const {
    for (const auto& [count, amount] : additions) *count += amount;
    for (const auto& [traffic, sectors_per_lap, sectors] : visits) {
      traffic->sectors += sectors.count();
      traffic->footprint += traffic->of_block.add(sectors, laps * sectors_per_lap, warp);
    }
  }
};

/// Counts the requests to arrays of one type as they are, and as they would be in other layouts.
class Replay {
 public:
  /// `element` is a struct, or a row of the shared array `variable`.
  Replay(const debuginfo::Type& element, const TypedMemory::Lead& variable, const Names& names);

  void begin_block();
  void add_global(const ElementRequest& request, Effect& effect);
  void add_shared(const ElementRequest& request, Effect& effect);
  void advise(std::vector<report::Advice>& advice) const;

 private:
  /// Wavefronts as things are, and in each other layout.
  struct SharedCost {
    std::uint64_t now = 0;
    std::uint64_t conflicts = 0;
    std::uint64_t separate = 0;
    std::array<std::uint64_t, 2> padded{};
  };

  /// Calls `use` with each field that the request touches, its lanes, and their offsets in it.
  template <class Use>
  void split(const ElementRequest& request, Use use) const;

  const debuginfo::Type& element_;
  const debuginfo::Type& variable_type_;
  std::string variable_;
  report::Shape shape_;
  std::optional<Sorted> sorted_;
  LayoutTraffic now_, separate_, reordered_;
  std::uint64_t scattered_sectors_ = 0;
  SharedCost shared_;
  std::array<std::uint64_t, 2> padded_strides_{};
};

}  // namespace structlings::analysis
