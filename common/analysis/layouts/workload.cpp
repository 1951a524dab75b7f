#include "analysis/layouts/workload.hpp"

#include "analysis/counts/banks.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using report::Advice;

constexpr unsigned piece_size = 2 * sector_size;
constexpr unsigned lines_per_cycle = 4;
constexpr unsigned ticks_per_step = 6;
constexpr unsigned slots_of_an_address = 2;

/// What a request touches.
struct Shape {
  Sectors sectors, pieces, lines;
  unsigned full_sectors = 0, bytes = 0;

  explicit Shape(const PlacedRequest& request) {
    Row sorted;
    unsigned size = 0;
    for (const unsigned lane : Lanes{request.lanes}) sorted[size++] = request.addresses[lane];
    if (!std::is_sorted(sorted.begin(), sorted.begin() + size))
      std::sort(sorted.begin(), sorted.begin() + size);
    unsigned in_sector = 0;
    Address last = ~Address{0};
    for (const Address address : std::span(sorted.data(), size)) {
      if (address == last) continue;
      bytes += request.width;
      in_sector = (address / sector_size == last / sector_size ? in_sector : 0) + request.width;
      full_sectors += in_sector == sector_size ? 1 : 0;
      sectors.add(address / sector_size);
      pieces.add(address / piece_size);
      lines.add(address / cache_line_size);
      last = address;
    }
  }
};

unsigned wavefronts_of(const PlacedRequest& request) {
  return count_wavefronts(request.addresses, request.lanes, request.width,
                          request.kind != Access::load)
      .total;
}

/// L1 has the banks of shared memory, and must also look up each cache line.
unsigned l1_cycles_of(const PlacedRequest& request, const Shape& shape) {
  return std::max(wavefronts_of(request),
                  (shape.lines.count() + lines_per_cycle - 1) / lines_per_cycle);
}

/// A store that fills sectors only partly takes a step for each of them, and for each cache line.
/// The steps are shorter if its lanes lie close together. The result is in ticks.
unsigned partial_store_ticks_of(const PlacedRequest& request, const Shape& shape) {
  const unsigned partial = shape.sectors.count() - shape.full_sectors;
  if (partial == 0) return 0;
  // Between two lanes, counted in accesses of up to four bytes.
  const unsigned distance = 4 * shape.lines.count() / std::min(request.width, 4U);
  return (partial + shape.lines.count()) * (std::clamp(distance, 6U, 4 + ticks_per_step) - 4);
}

}  // namespace

void Workload::add_global(const PlacedRequest& request, bool counts_footprint, Effects& effects) {
  const Shape shape(request);
  const bool per_warp = request.spacing == Spacing::scattered;
  const std::uint64_t sectors_per_lap = request.bytes_per_lap / sector_size;
  Dram& dram = per_warp ? scattered_ : request.spacing == Spacing::strided ? strided_ : dense_;
  effects.add(l1_cycles_, l1_cycles_of(request, shape));
  if (!per_warp) effects.add(sectors, shape.sectors.count());
  if (counts_footprint)
    effects.visit({&of_warps_, &footprint, true}, shape.sectors, sectors_per_lap);
  effects.visit(
      {&dram.pieces, request.kind == Access::store ? &dram.overwritten : &dram.loaded, per_warp},
      shape.pieces, request.bytes_per_lap / piece_size);
  if (request.kind == Access::load) return;
  effects.visit({&dram.written_sectors, &dram.sectors, per_warp}, shape.sectors, sectors_per_lap);
  effects.visit({&dram.written_lines, &dram.lines, per_warp}, shape.lines,
                request.bytes_per_lap / cache_line_size);
  effects.add(dram.stored_bytes, shape.bytes);
  effects.add(partial_store_ticks_, partial_store_ticks_of(request, shape));
}

void Workload::add_cached(const PlacedRequest& request, Effects& effects) {
  const Shape shape(request);
  effects.add(l1_cycles_, l1_cycles_of(request, shape));
  effects.add(sectors, shape.sectors.count());
}

void Workload::add_shared(const PlacedRequest& request, Effects& effects) {
  const unsigned count = wavefronts_of(request);
  effects.add(shared_cycles_, count);
  effects.add(wavefronts, count);
}

void Workload::add_address(Effects& effects) { effects.add(issue_slots_, slots_of_an_address); }

void Workload::begin_block() {
  for (Footprint* each : block_footprints()) each->clear();
}

void Workload::switch_seats(unsigned from, unsigned to) {
  for (Footprint* each : block_footprints()) each->switch_seats(from, to);
}

double Workload::Dram::take_bytes() {
  // A sector that stores do not fill must be read too. We take a quarter of it to be left.
  const std::uint64_t unfilled = std::max(sectors * sector_size, stored_bytes) - stored_bytes;
  const std::uint64_t bytes =
      loaded * piece_size + lines * cache_line_size +
      std::min({overwritten * piece_size, sectors * sector_size, 4 * unfilled});
  loaded = overwritten = sectors = lines = stored_bytes = 0;
  pieces.clear();
  written_sectors.clear();
  written_lines.clear();
  return static_cast<double>(bytes);
}

Times Workload::end_launch() {
  const auto take = [](std::uint64_t& count) {
    return static_cast<double>(std::exchange(count, 0));
  };
  Times times;
  times.of[Advice::dram] = (dense_.take_bytes() + strided_.take_bytes()) / gpu.dram_bytes +
                           scattered_.take_bytes() / gpu.scattered_dram_bytes;
  times.of[Advice::l1] = take(l1_cycles_) / gpu.l1_cycles;
  times.of[Advice::shared_memory] = take(shared_cycles_) / gpu.l1_cycles;
  times.of[Advice::partial_stores] =
      take(partial_store_ticks_) / ticks_per_step / gpu.partial_store_steps;
  times.of[Advice::instructions] = take(issue_slots_) / gpu.issue_slots;
  return times;
}

}  // namespace structlings::analysis
