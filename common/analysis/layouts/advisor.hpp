#pragma once

#include "analysis/counts/tally.hpp"
#include "analysis/layouts/contention.hpp"
#include "analysis/layouts/replay.hpp"

namespace structlings::analysis {

/// Puts together the time of each launch, and finds the layouts that would shorten it.
class Advisor {
 public:
  Advisor(const Names& names, DebugBuilds& builds) : names_(names), builds_(builds) {}

  /// For all arrays of a struct. Each file has its own `element`, and `type` stands for them all.
  Replay& replay_of_structs(const debuginfo::Type& type, const debuginfo::Type& element);
  /// For one array in shared memory, which is the variable with this symbol or a member of it.
  Replay& replay_of_rows(std::string_view symbol, const std::string& name,
                         const debuginfo::Type& tile, const debuginfo::Type& row);
  /// For all other global memory. Its elements are sectors.
  Replay& other_memory() { return replays_.front(); }
  /// Those of a request's instruction, whose first lane is at this offset in its struct.
  Neighbours neighbours_of(const engine::Step& step, std::uint64_t offset, std::uint64_t size);

  /// Adds what a request costs in any layout.
  [[gnu::always_inline]] void add(const engine::Access& access, const Tally::Cost& cost) {
    if (access.space != engine::Space::global || access.kind == engine::Access::atomic)
      add_special(access, cost);
    if (access.space != engine::Space::global) return;
    access.step.warp.is_busy = true;
    loads_ = loads_ || access.kind == engine::Access::load;
  }
  /// Shared memory that no replay counts.
  void add_wavefronts(std::uint64_t count) { shared_cycles_ += count; }

  /// Whether an array has so few items that it would not grow with the input.
  bool is_table(std::uint64_t items, bool are_structs) const {
    return items <= (are_structs ? std::min(longest_table_, short_table) : longest_table_);
  }

  void begin_launch(const engine::Launch& launch);
  void begin_block();
  void switch_seats(unsigned from, unsigned to);
  void end_launch(const engine::Launch& launch, const std::string& kernel);
  /// Advice then has this name for the type.
  void rename(const debuginfo::Type& type, const std::string& name) {
    if (replay_of_.contains(&type)) replay_of_.at(&type)->rename(name);
  }
  /// The best first.
  std::vector<report::Advice> advice() const;

 private:
  /// The limit where the grid tells nothing, or where a mistake could lead to bad advice.
  static constexpr std::uint64_t short_table = 256;

  void add_special(const engine::Access& access, const Tally::Cost& cost);
  bool strides_over_grid(const engine::Kernel& kernel);

  const Names& names_;
  DebugBuilds& builds_;
  std::deque<Replay> replays_{Replay("", sector_size, {})};
  std::unordered_map<const debuginfo::Type*, Replay*> replay_of_;
  std::map<std::tuple<std::string, std::string, std::uint64_t>, Replay*> replay_of_tile_;
  std::unordered_map<const ptx::Function*, std::vector<Neighbours>> neighbours_;
  std::unordered_map<const engine::Kernel*, bool> strides_;
  // Of the running launch.
  bool loads_ = false;
  std::uint64_t longest_table_ = 0;
  std::uint64_t shared_cycles_ = 0;
  double l1_cycles_ = 0;
  Contention contention_;
};

}  // namespace structlings::analysis
