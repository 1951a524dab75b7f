#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "analysis/checks/races/sites.hpp"
#include "analysis/order/thread_order.hpp"

namespace structlings::analysis {

using engine::Access;
using engine::warp_size;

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
  std::optional<Touch> add(History& history, Touch touch, unsigned changed) const {
    const Site& site = sites[touch.site];
    std::optional<Touch> rival;
    unsigned kept = 0;
    for (unsigned i = 0; i < history.count; ++i) {
      const Touch older = history.touches[i];
      if ((older.bytes & touch.bytes) != 0) {
        if (order.precedes(older.epoch(), touch.thread)) {
          if (stands_for(touch, older) && (!keeps_other_threads || older.thread == touch.thread))
            continue;
        } else if (conflict(older, touch, changed)) {
          // A note does best to name a write.
          if (!rival || (!sites[rival->site].writes() && sites[older.site].writes())) rival = older;
        } else if (site.observes && sites[older.site].writes() &&
                   (older.bytes & ~touch.bytes) == 0) {
          continue;  // This thread read the value, so its later accesses come after the write.
        }
      }
      history.touches[kept++] = older;
    }
    history.count = kept;
    if (history.count == History::room) make_room(history, touch);
    history.touches[history.count++] = touch;
    history.settled = 0;
    if (!site.writes() && !has_flags && history.count > 1) settle(history);
    return rival;
  }

  /// Whether all that could race with `older` races with `newer` too, given that it comes later.
  bool stands_for(Touch newer, Touch older) const {
    const Site &now = sites[newer.site], &then = sites[older.site];
    return (older.bytes & ~newer.bytes) == 0 &&
           ((now.strength == Site::plain && (now.writes() || !then.writes())) ||
            (now.kind == then.kind && now.strength == then.strength && now.wide == then.wide));
  }

 private:
  /// Given that they overlap, and that nothing orders them.
  bool conflict(Touch older, Touch newer, unsigned changed) const {
    const Site &then = sites[older.site], &now = sites[newer.site];
    if (!then.writes() && !now.writes()) return false;
    if (then.kind == Access::store && now.kind == Access::store && (changed & older.bytes) == 0)
      return false;
    if (then.strength == Site::plain || now.strength == Site::plain) return true;
    if (then.strength == Site::volatile_data && now.strength == Site::volatile_data) {
      return !order.precedes_unfenced(older.epoch(), newer.thread);
    }
    return !(then.wide && now.wide) && !order.in_this_block(older.epoch());
  }

  /// Drops the access that is most like the new one, and of those the latest.
  void make_room(History& history, Touch touch) const {
    const auto likeness = [&](Touch older) {
      const bool same_block = order.in_this_block(older.epoch());
      return 8 * int{stands_for(touch, older)} + 4 * int{!sites[older.site].writes()} +
             int{same_block} + int{same_block && (older.thread ^ touch.thread) < warp_size};
    };
    unsigned dropped = 0;
    for (unsigned i = 1; i < history.count; ++i) {
      if (likeness(history.touches[i]) >= likeness(history.touches[dropped])) dropped = i;
    }
    std::copy(history.touches.begin() + dropped + 1, history.touches.end(),
              history.touches.begin() + dropped);
    --history.count;
  }

  /// Any later write races with a load of an earlier block, or with one of two from different
  /// warps.
  void settle(History& history) const {
    const Touch last = history.touches[history.count - 1];
    Clock::Time settled = 0;
    bool has_write = false;
    for (unsigned i = 0; i < history.count; ++i) {
      const Touch each = history.touches[i];
      const Site& site = sites[each.site];
      const bool in_block = order.in_this_block(each.epoch());
      if (site.writes() && (!in_block || each.time >= order.interval())) return;
      has_write = has_write || site.writes();
      if (site.writes() || site.strength != Site::plain || each.bytes != 0xF) continue;
      if (!in_block) {
        settled = History::for_ever;
      } else if (each.time >= order.interval() && (each.thread ^ last.thread) >= warp_size &&
                 last.bytes == 0xF && sites[last.site].strength == Site::plain) {
        settled = std::max(settled, order.interval());
      }
    }
    // The next block must meet this one's write.
    history.settled = has_write ? std::min(settled, order.interval()) : settled;
  }
};

}  // namespace structlings::analysis
