// shared-alias: a store through one `extern __shared__` array replaces what was stored through
// another, and the first array is then read. Using the same bytes in turn is no fault.

#include <fmt/core.h>

#include <algorithm>

#include "analysis/checks/checks.hpp"
#include "analysis/wording.hpp"
#include "debuginfo/names.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;

class SharedAliases final : public Check {
 public:
  using Check::Check;

  Needs needs(const Launch&) const override {
    return cells_.empty() ? Needs{} : Needs::accesses({Space::shared});
  }

  void on_launch(const Launch& launch) override {
    const auto& shared = launch.kernel->shared;
    const bool several = std::count_if(shared.begin(), shared.end(),
                                       [](const Region& region) { return region.dynamic; }) > 1;
    cells_.resize(several ? launch.dynamic_shared_bytes : 0);
  }
  void on_block(const Launch&, std::uint64_t) override {
    std::fill(cells_.begin(), cells_.end(), Cell{});
  }

  void on_barrier(std::span<const Warp>) override { ++interval_; }

  void on_access(const Access& access) override {
    for (const auto& [array, lanes] : access.parts) {
      for (const unsigned lane : Lanes{array->dynamic ? lanes : 0}) {
        const Step step = access.step.only(lane_bit(lane));
        for (unsigned byte = 0; byte < access.width; ++byte) {
          visit(cells_[access.addresses[lane] - array->base + byte], *array, access.kind, step);
        }
      }
    }
  }

 private:
  struct Cell {
    const Region* owner = nullptr;     ///< The array of the last store.
    const Region* replaced = nullptr;  ///< Another, whose value it replaced.
    Location location;
    unsigned thread = 0;
    std::uint64_t interval = 0;
  };

  void visit(Cell& cell, const Region& array, Access::Kind kind, const Step& step) {
    if (kind != Access::store && cell.replaced == &array)
      report(step, cell.location, *cell.owner, array);
    if (kind == Access::load) return;
    const unsigned thread = step.warp.thread(first_lane(step.lanes));
    const Region* replaced = cell.owner != &array ? cell.owner : cell.replaced;
    // Two threads that do this between the same barriers cannot be taking turns.
    if (cell.owner != nullptr && cell.owner != &array && cell.interval == interval_ &&
        cell.thread != thread) {
      report(step, std::max(step.location(), cell.location), array, *cell.owner);
    }
    cell = {&array, replaced, step.location(), thread, interval_};
  }

  void report(const Step& step, Location location, const Region& first, const Region& second) {
    if (findings_.repeats(Kind::shared_alias, location)) return;
    report::Finding fault = in_kernel(
        Kind::shared_alias, step,
        fmt::format("{} and {} overwrite each other", debuginfo::source_name(first.symbol),
                    debuginfo::source_name(second.symbol)));
    fault.location = location;
    fault.notes = {"All of a kernel's extern __shared__ arrays begin at the same address."};
    findings_.fault(std::move(fault));
  }

  std::vector<Cell> cells_;  ///< One for each byte; none unless there are several arrays.
  std::uint64_t interval_ = 0;
};

}  // namespace

ObserverPointer check_shared_aliases(const Context& context) {
  return std::make_unique<SharedAliases>(context);
}

}  // namespace structlings::analysis
