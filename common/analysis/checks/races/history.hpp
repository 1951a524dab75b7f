#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "analysis/checks/races/sites.hpp"
#include "analysis/order/thread_order.hpp"

namespace structlings::analysis {

/// One thread's access to some bytes of a word.
struct Touch {
  static constexpr unsigned most_sites = 1 << 18;

  Clock::Time time = 0;  ///< 0 for none.
  std::uint32_t thread : 10 = 0;
  std::uint32_t bytes : 4 = 0;  ///< A bit for each.
  std::uint32_t site : 18 = 0;

  Epoch epoch() const { return {time, thread}; }
};

/// The accesses to a word that a later one could still race with. Where there are too many, it
/// drops a load that a similar one stands in for. That can hide a race, and never invents one.
struct History {
  static constexpr unsigned room = 5;
  static constexpr Clock::Time for_ever = ~Clock::Time{0};

  std::array<Touch, room> touches;  ///< Oldest first.
  /// During this `ThreadOrder::interval`, one more plain load would tell nothing.
  Clock::Time settled = 0;
  std::uint8_t count = 0;
};

/// Decides which accesses race.
struct RaceRules {
  const ThreadOrder& order;
  std::span<const Site> sites;
  bool has_flags =
      true;  ///< Without any, nothing can order two blocks, or two warps in an interval.
  /// The access is entered late, and lanes that have met since would seem to order it.
  bool keeps_other_threads = false;

  /// Adds an access to the history, and returns an earlier one that it races with. `changed` has a
  /// bit for each byte to which a store gives another value.
  std::optional<Touch> add(History& history, Touch touch, unsigned changed) const;

  /// Whether all that could race with `older` races with `newer` too, given that it comes later.
  bool stands_for(Touch newer, Touch older) const {
    const Site &now = sites[newer.site], &then = sites[older.site];
    return (older.bytes & ~newer.bytes) == 0 &&
           ((now.strength == Site::plain && (now.writes() || !then.writes())) ||
            (now.kind == then.kind && now.strength == then.strength && now.wide == then.wide));
  }

 private:
  bool conflict(Touch older, Touch newer, unsigned changed) const;
  void make_room(History& history, Touch touch) const;
  void settle(History& history) const;
};

}  // namespace structlings::analysis
