#include "analysis/layouts/workload.hpp"

#include "analysis/counts/banks.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using report::Advice;

constexpr unsigned piece_size = 2 * sector_size;
constexpr unsigned lines_per_cycle = 4;
constexpr unsigned slots_of_an_address = 2;

/// What a request touches.
struct Shape {
  Sectors sectors, pieces;
  unsigned lines = 0, full_sectors = 0, bytes = 0;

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
      lines += address / cache_line_size != last / cache_line_size ? 1 : 0;
      in_sector = (address / sector_size == last / sector_size ? in_sector : 0) + request.width;
      full_sectors += in_sector == sector_size ? 1 : 0;
      sectors.add(address / sector_size);
      pieces.add(address / piece_size);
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
  return std::max(wavefronts_of(request), (shape.lines + lines_per_cycle - 1) / lines_per_cycle);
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
  effects.visit({&dram.written_sectors, &dram.written, per_warp}, shape.sectors, sectors_per_lap);
  effects.add(dram.stored_bytes, shape.bytes);
  effects.add(partial_sectors_, std::uint64_t{shape.sectors.count() - shape.full_sectors} *
                                    std::min(shape.lines, gpu.most_store_lines));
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
  const std::uint64_t unfilled = std::max(written * sector_size, stored_bytes) - stored_bytes;
  const std::uint64_t bytes = loaded * piece_size + written * sector_size +
                              std::min(overwritten * piece_size, 4 * unfilled);
  loaded = overwritten = written = stored_bytes = 0;
  pieces.clear();
  written_sectors.clear();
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
  times.of[Advice::partial_stores] = take(partial_sectors_) / gpu.partial_sectors;
  times.of[Advice::instructions] = take(issue_slots_) / gpu.issue_slots;
  return times;
}

}  // namespace structlings::analysis
