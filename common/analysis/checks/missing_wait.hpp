#pragma once

#include <functional>
#include <unordered_map>

#include "analysis/cached_map.hpp"
#include "analysis/checks/work_in_flight.hpp"
#include "analysis/findings.hpp"

namespace structlings::analysis {

/// missing-wait. The simulator does all work at once, so none is found by its effect: work stays
/// "in flight" until the host has waited for it, and whatever touches its bytes must be ordered
/// after it. `HostGuard` reports the host's own accesses.
class MissingWaits final : public engine::Observer {
 public:
  using Access = engine::Access;
  using Address = engine::Address;
  using Allocation = engine::Allocation;

  MissingWaits(Findings& findings, StreamOrder& order) : findings_(findings), order_(order) {}

  /// It is told when work begins that uses memory which the host can reach.
  std::function<void(const Allocation&, const Use&)> on_in_flight;

  /// Work in flight that such an access by the host would collide with, or null.
  const Use* in_the_way(const Allocation& allocation, Access::Kind kind, Address begin,
                        Address end) const;
  void report_host_access(const Use& use, const Allocation& allocation, Access::Kind kind,
                          Location location);

  void on_call(const engine::Call& call) override;
  void on_early_timing(const engine::Call& call) override;
  void on_allocate(const Allocation& allocation, int stream) override;
  void on_free(const Allocation& allocation, const engine::Call& call, int stream) override;
  void on_transfer(const engine::Transfer& transfer) override;
  void on_launch(const engine::Launch& launch) override;
  engine::Needs needs(const engine::Launch&) const override {
    return engine::Needs::accesses({engine::Space::global, engine::Space::constant});
  }
  void on_access(const Access& access) override;
  void on_launch_end(const engine::Launch& launch) override;

 private:
  /// What the current work does to an allocation.
  struct Current {
    const Allocation* allocation;
    const UseIndex* earlier;
    Use use;
  };

  void begin(int stream, std::string_view name, Location location);
  [[gnu::always_inline]] Current& current(const Allocation& allocation) {
    return current_.find(allocation.id, allocation.id, [&] {
      return Current{&allocation, &uses_[allocation.id], work_};
    });
  }
  bool is_unordered(const Use& use) const {
    return !order_.precedes(use.ticket, work_.ticket.stream);
  }
  void check(const Current& current, Access::Kind kind, Address begin, Address end,
             const engine::Step* step = nullptr);
  void check_lanes(const Access& access, engine::Mask lanes, Current& now, Address lowest,
                   Address highest);
  void touch(const Allocation& allocation, Access::Kind kind, Address begin, Address end);
  void finish();

  Findings& findings_;
  StreamOrder& order_;
  std::unordered_map<std::size_t, UseIndex> uses_;  ///< By allocation.
  Use work_;
  CachedMap<std::size_t, Current> current_;  ///< By allocation.
  /// Of the last call, if that was a `cudaEventElapsedTime` that came too soon.
  std::optional<Location> early_timing_;
};

}  // namespace structlings::analysis
