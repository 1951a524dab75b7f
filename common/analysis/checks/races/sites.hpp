#pragma once

#include <cstdint>
#include <vector>

#include "engine/events.hpp"

namespace structlings::analysis {

/// What an instruction's accesses mean to other threads.
struct Site {
  enum Strength : std::uint8_t {
    plain,
    volatile_data,  ///< A volatile store, or a volatile load that decides nothing.
    signal,         ///< An atomic, a load or store with an order, or a look at a flag.
  };

  engine::Access::Kind kind = engine::Access::load;
  Strength strength = plain;
  bool wide = true;         ///< Its scope is more than the block.
  bool observes = false;    ///< The thread learns from it what other threads have published.
  bool releases = false;    ///< It is its own fence.
  std::uint16_t bytes = 0;  ///< A bit for each byte that counts: a load's unused fields do not.
  Location location;

  bool writes() const { return kind != engine::Access::load; }
};

/// How a function uses memory, from its code alone.
struct FunctionSites {
  explicit FunctionSites(const ptx::Function& function);

  std::vector<Site> sites;  ///< For each instruction, with no location yet.
  bool has_flags = false;
  bool has_volatile_data = false;
};

}  // namespace structlings::analysis
