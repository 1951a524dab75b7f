#pragma once

#include "analysis/layouts/effects.hpp"
#include "analysis/layouts/time_model.hpp"
#include "engine/events.hpp"

namespace structlings::analysis {

inline constexpr unsigned cache_line_size = 128;

/// How the lanes of a request are spread over their array. This decides who else would find its
/// bytes in the cache, if the input were large.
enum class Spacing {
  dense,      ///< The whole launch.
  strided,    ///< Only its block. The elements that it skips may be used much later.
  scattered,  ///< Only its warp. Each lane would be far from all others.
};

/// One request, in some layout.
struct PlacedRequest {
  engine::Access::Kind kind = engine::Access::load;
  engine::Mask lanes = 0;
  unsigned width = 0;
  engine::Row addresses{};
  std::uint64_t bytes_per_lap = 0;
  Spacing spacing = Spacing::dense;
};

/// What a GPU would have to do for the requests to one type in one layout.
class Workload {
 public:
  /// Sums over the whole run.
  std::uint64_t sectors = 0, footprint = 0, wavefronts = 0;

  void add_global(const PlacedRequest& request, bool counts_footprint, Effects& effects);
  void add_shared(const PlacedRequest& request, Effects& effects);
  /// To memory that stays in the cache, such as a lookup table.
  void add_cached(const PlacedRequest& request, Effects& effects);

  /// A struct's members are at fixed offsets from one address, but each array needs its own.
  void add_address(Effects& effects);

  void begin_block();
  void switch_seats(unsigned from, unsigned to);
  /// The times of the launch's requests. The next launch starts with empty caches.
  Times end_launch();

 private:
  /// What must cross between DRAM and the cache. DRAM is read in pieces of two sectors, and
  /// writing any part of a cache line takes as long as writing all of it.
  struct Dram {
    Footprint pieces, written_sectors, written_lines;
    std::uint64_t loaded = 0;              ///< Pieces that a load touched first,
    std::uint64_t overwritten = 0;         ///< and those that a store did.
    std::uint64_t sectors = 0, lines = 0;  ///< Those that are written.
    std::uint64_t stored_bytes = 0;

    double take_bytes();
  };

  /// Those that start empty in each block.
  std::array<Footprint*, 7> block_footprints() {
    return {&of_warps_,
            &strided_.pieces,
            &strided_.written_sectors,
            &strided_.written_lines,
            &scattered_.pieces,
            &scattered_.written_sectors,
            &scattered_.written_lines};
  }

  Dram dense_, strided_, scattered_;
  Footprint of_warps_;
  std::uint64_t l1_cycles_ = 0, shared_cycles_ = 0, issue_slots_ = 0;
  std::uint64_t partial_store_ticks_ = 0;
};

}  // namespace structlings::analysis
