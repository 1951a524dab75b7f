#include "analysis/layouts/advisor.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using report::Advice;

constexpr double cycles_of_a_constant_address = 2;
/// Shared memory adds floats by trying again until no other lane has come between.
constexpr std::uint64_t cycles_of_a_float_retry = 9;
/// `alignas` is one word, so it comes before a rewrite that gains little more.
constexpr double nearly_as_much = 2.0 / 3;

}  // namespace

Replay& Advisor::replay_of_structs(const debuginfo::Type& type, const debuginfo::Type& element) {
  Replay*& replay = replay_of_[&type];
  if (replay == nullptr)
    replay = &replays_.emplace_back(element.name, element.size, arrangements_of(element, names_));
  return *replay;
}

Replay& Advisor::replay_of_rows(std::string_view symbol, const std::string& name,
                                const debuginfo::Type& tile, const debuginfo::Type& row) {
  Replay*& replay = replay_of_tile_[{std::string(symbol), name, row.size}];
  if (replay == nullptr)
    replay = &replays_.emplace_back(name, row.size, longer_rows(name, tile, row));
  return *replay;
}

Neighbours Advisor::neighbours_of(const Step& step, std::uint64_t offset, std::uint64_t size) {
  // Otherwise the offset is worked out at run time, and the compiler cannot know its alignment.
  const auto constant = static_cast<std::int64_t>(step.instruction.offset - offset);
  if (constant % static_cast<std::int64_t>(size) != 0) return 0;
  const ptx::Function& function = step.frame.routine->function;
  std::vector<Neighbours>& all = neighbours_[&function];
  if (all.empty()) all = find_neighbours(function, builds_.of(*step.warp.launch->kernel));
  return all[function.index_of(step.instruction)];
}

void Advisor::add_special(const Access& access, const Tally::Cost& cost) {
  const Pattern& pattern = *access.pattern;
  const bool is_float = ptx::is_float(access.step.instruction.type);
  if (access.space == Space::local) {
    l1_cycles_ += static_cast<double>(cost.cost) / cache_line_size;
  } else if (access.space == Space::constant) {
    l1_cycles_ += cycles_of_a_constant_address * static_cast<double>(cost.waste);
  } else if (access.kind == Access::atomic && access.space == Space::shared) {
    if (is_combined_atomic(access)) return;
    shared_cycles_ += (pattern.lane_count / pattern.distinct_addresses - 1) *
                      (is_float ? cycles_of_a_float_retry : 1);
  } else if (access.kind == Access::atomic) {
    const std::uint64_t size = access.parts.front().region->size;
    contention_.add(access, is_table(size / cost.width, false) || size <= cache_line_size);
  }
}

void Advisor::begin_launch(const Launch& launch) {
  longest_table_ = volume(launch.grid) * volume(launch.block) / 4;
  if (strides_over_grid(*launch.kernel)) longest_table_ = std::min(longest_table_, short_table);
}

void Advisor::begin_block() {
  contention_.begin_block();
  for (Replay& replay : replays_) replay.begin_block();
}

void Advisor::switch_seats(unsigned from, unsigned to) {
  for (Replay& replay : replays_) replay.switch_seats(from, to);
}

/// With a large input, each thread of a grid-stride loop would have many elements.
bool Advisor::strides_over_grid(const Kernel& kernel) {
  const auto [known, is_new] = strides_.try_emplace(&kernel);
  if (!is_new) return known->second;
  const ptx::Function& function = kernel.entry->function;
  bool knows_grid = false;
  for (const ptx::Instruction& in : function.code) {
    const ptx::Operand source = in.sources[0];
    if (source.kind == ptx::Operand::special &&
        ptx::Special(source.index) == ptx::Special::nctaid_x)
      knows_grid = true;
    if (knows_grid && in.op == ptx::Op::branch && in.target <= function.index_of(in))
      known->second = true;
  }
  return known->second;
}

void Advisor::end_launch(const Launch& launch, const std::string& kernel) {
  Times times;
  times.of[Advice::l1] = std::exchange(l1_cycles_, 0) / gpu.l1_cycles;
  times.of[Advice::shared_memory] =
      static_cast<double>(std::exchange(shared_cycles_, 0)) / gpu.l1_cycles;
  times.of[Advice::atomics] = contention_.end_launch();
  times.of[Advice::instructions] = static_cast<double>(launch.issue_slots) / gpu.issue_slots;
  const double warps = std::exchange(loads_, false) ? gpu.loading_warps : gpu.storing_warps;
  if (!strides_over_grid(*launch.kernel))
    times.of[Advice::latency] = static_cast<double>(launch.busy_warps) / warps;
  for (Replay& replay : replays_) times += replay.end_launch();
  for (Replay& replay : replays_) replay.compare(times, kernel);
}

[[gnu::cold]] std::vector<Advice> Advisor::advice() const {
  std::vector<Advice> all;
  for (const Replay& replay : replays_) replay.advise(all);
  std::ranges::stable_sort(all, std::greater<>(), &Advice::speedup);
  for (auto each = all.begin(); each != all.end(); ++each) {
    const auto best = std::ranges::find(all, each->type, &Advice::type);
    if (each->change == Advice::align && each->speedup - 1 >= nearly_as_much * (best->speedup - 1))
      std::rotate(best, each, each + 1);
  }
  return all;
}

}  // namespace structlings::analysis
