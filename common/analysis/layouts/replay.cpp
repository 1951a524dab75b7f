#include "analysis/layouts/replay.hpp"

#include <cmath>
#include <numeric>

#include "support/words.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using report::Advice;

/// A smaller gain is within the error of the estimate.
constexpr double least_speedup = 1.1;
/// A block can have more only as dynamic shared memory, and only if it asks.
constexpr std::uint64_t usual_shared_limit = 48 << 10;
/// Scattered elements are replayed this many times as far apart, as they would be in a large input.
/// That gives each a cache line of its own, and keeps its place in the line.
constexpr std::uint64_t spread = cache_line_size + 1;

/// Whether most lanes follow their neighbours by a constant step of at least three elements.
bool is_strided(const ElementRequest& request) {
  int repeats = 0;
  std::int64_t last = 0;
  for (const unsigned lane : Lanes{request.lanes & request.lanes << 1}) {
    const std::int64_t step = request.elements[lane] - request.elements[lane - 1];
    repeats += std::exchange(last, step) == step && std::abs(step) >= 3 ? 1 : 0;
  }
  return 2 * repeats > std::popcount(request.lanes);
}

/// Whether the lanes jump about much of the array with no pattern, as in a gather.
bool is_scattered(const ElementRequest& request, bool strides) {
  int surprises = 0;
  std::uint64_t previous = request.elements[first_lane(request.lanes)], last_jump = 0;
  std::uint32_t parts = 0;  // A bit for each 32nd of the array.
  for (const unsigned lane : Lanes{request.lanes}) {
    const std::uint64_t element = request.elements[lane], step = element - previous;
    if (step > 1) surprises += std::exchange(last_jump, step) != step ? 1 : 0;
    parts |= 1U << (element * 32 / request.count);
    previous = element;
  }
  // A constant step makes a permutation too, if it wraps around the array.
  const int lanes = std::popcount(request.lanes), few = strides ? 0 : lanes / 4;
  if (surprises <= std::max(few, std::min(lanes - 2, 2))) return false;
  // Nearby neighbours lie within a quarter of the array, which may wrap around its end.
  for (int first = 0; first < 32; ++first) {
    if (std::bit_width(std::rotr(parts, first)) <= 9) return false;
  }
  return true;
}

/// Also sorts the lanes, so that no layout has to.
void spread_out(ElementRequest& request) {
  std::array<std::pair<std::uint64_t, std::uint64_t>, warp_size> places;
  auto last = places.begin();
  for (const unsigned lane : Lanes{request.lanes})
    *last++ = {request.elements[lane] * spread, request.offsets[lane]};
  std::sort(places.begin(), last);
  auto next = places.begin();
  for (const unsigned lane : Lanes{request.lanes})
    std::tie(request.elements[lane], request.offsets[lane]) = *next++;
}

/// An element's index in the rearranged array.
std::uint64_t slot_of(std::uint64_t element, const ElementRequest& request,
                      const Arrangement& arrangement) {
  return arrangement.pads_rows && request.row != 0 ? element + element / request.row : element;
}

/// An address that is far from that of any other array. Like cudaMalloc's, it is well aligned.
Address new_array(Address old, std::uint64_t offset) {
  constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  const std::uint64_t mixed = (old * golden_ratio + offset) * golden_ratio;
  return (mixed ^ mixed >> 32) >> 12 << 8;
}

}  // namespace

Replay::Replay(std::string type, std::uint64_t element_size, std::vector<Arrangement> arrangements)
    : type_(std::move(type)), element_size_(element_size) {
  std::uint64_t common = std::gcd<std::uint64_t>(element_size, cache_line_size);
  for (Arrangement& arrangement : arrangements) {
    for (const Column& column : arrangement.global) common = std::gcd(common, column.stride);
    can_reorder_ = can_reorder_ || arrangement.change == Advice::reorder;
    alternatives_.push_back({std::move(arrangement)});
  }
  lap_ = cache_line_size / common;
}

PlacedRequest Replay::as_it_is(const ElementRequest& request) const {
  PlacedRequest placed{request.kind, request.lanes, request.width, {}, lap_ * element_size_};
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    placed.addresses[lane] =
        request.begin + request.elements[lane] * element_size_ + request.offsets[lane];
  }
  return placed;
}

template <class Use>
void Replay::rearrange(const ElementRequest& request, const Arrangement& arrangement,
                       Use use) const {
  const std::vector<Column>& columns = request.is_shared ? arrangement.shared : arrangement.global;
  if (columns.empty()) return;  // `compare` takes those times from `now_`.
  // The column that holds a byte, or else the next one.
  const auto column_at = [&](std::uint64_t offset) {
    return std::ranges::partition_point(
        columns, [&](const Column& column) { return column.offset + column.size <= offset; });
  };
  const bool is_separate = arrangement.change == Advice::separate_arrays;
  const std::uint64_t first = request.offsets[first_lane(request.lanes)];
  const unsigned wide =
      vector_width(request.neighbours, first, request.width, arrangement.vector_bytes);
  if (first % wide >= request.width) return;  // The vector's first part has made the request.

  for (Mask rest = request.lanes; rest != 0;) {
    // The lanes that begin in one column make their requests together.
    const unsigned leader = first_lane(rest);
    const auto start = column_at(request.offsets[leader]);
    Mask lanes = lane_bit(leader);
    for (const unsigned lane : Lanes{start != columns.end() ? rest : 0}) {
      if (request.offsets[lane] - start->offset < start->size) lanes |= lane_bit(lane);
    }
    rest &= ~lanes;
    // A wide access may cover several columns, holes, and even the next element.
    for (std::uint64_t done = 0, width = 1; done < wide; done += width) {
      const std::uint64_t offset = (request.offsets[leader] + done) % element_size_;
      const std::uint64_t further = (request.offsets[leader] + done) / element_size_;
      const auto column = column_at(offset);
      width = 1;
      if (column == columns.end() || offset < column->offset) continue;
      const std::uint64_t left = column->unit - (offset - column->offset) % column->unit;
      width = std::bit_floor(std::min({wide - done, left, column->stride & -column->stride}));
      PlacedRequest placed{
          request.kind, lanes, static_cast<unsigned>(width), {}, lap_ * column->stride};
      std::uint64_t last_offset = ~std::uint64_t{0};
      Address base = 0;
      for (const unsigned lane : Lanes{lanes}) {
        if (std::exchange(last_offset, request.offsets[lane]) != request.offsets[lane]) {
          const std::uint64_t within =
              offset - column->offset + last_offset - request.offsets[leader];
          const std::uint64_t unit = within / column->unit;
          base = column->place + within % column->unit +
                 (!request.is_shared
                      ? new_array(request.begin, is_separate ? column->offset + unit : 0)
                  : is_separate ? unit * request.count * column->stride
                                : request.begin);
        }
        placed.addresses[lane] =
            base + slot_of(request.elements[lane] + further, request, arrangement) * column->stride;
      }
      use(placed);
    }
  }
}

void Replay::add_to(Workload& workload, const Arrangement* arrangement,
                    const ElementRequest& request, Spacing spacing, Effects& effects) {
  const bool counts_footprint =
      can_reorder_ && (arrangement == nullptr || arrangement->change == Advice::reorder);
  const auto use = [&](PlacedRequest placed) {
    if (request.is_shared) return workload.add_shared(placed, effects);
    if (arrangement != nullptr && arrangement->change == Advice::separate_arrays)
      workload.add_address(effects);
    placed.spacing = spacing;
    if (spacing == Spacing::scattered) {
      placed.bytes_per_lap *= spread;
      effects.add(workload.sectors, request.sectors);
    }
    workload.add_global(placed, counts_footprint, effects);
  };
  arrangement != nullptr ? rearrange(request, *arrangement, use) : use(as_it_is(request));
}

void Replay::add(const ElementRequest& original, Effects& effects) {
  effects.add(requests_, 1);
  ElementRequest request = original;
  if (request.is_shared) {
    longest_shared_ = std::max(longest_shared_, request.count);
    for (Alternative& each : alternatives_) {
      const std::vector<Column>& columns = each.arrangement.shared;
      if (columns.size() != 1 || request.shared_bytes > usual_shared_limit) continue;
      const std::uint64_t bytes =
          slot_of(request.count, request, each.arrangement) * columns.front().stride;
      if (request.shared_bytes + bytes > usual_shared_limit + request.count * element_size_)
        each.fits = false;
    }
  }
  const bool strides = !request.is_shared && is_strided(request);
  const bool scatters = !request.is_shared && is_scattered(request, strides);
  if (request.is_table && (scatters || request.kind == Access::atomic)) {
    // Separate arrays would help a small table, but only for as long as it stays small.
    const PlacedRequest placed = as_it_is(request);
    now_.add_cached(placed, effects);
    for (Alternative& each : alternatives_) {
      if (!each.arrangement.global.empty()) each.workload.add_cached(placed, effects);
    }
    return;
  }
  if (scatters) spread_out(request);
  const Spacing spacing = scatters                            ? Spacing::scattered
                          : strides && !alternatives_.empty() ? Spacing::strided
                                                              : Spacing::dense;
  add_to(now_, nullptr, request, spacing, effects);
  for (Alternative& each : alternatives_)
    add_to(each.workload, &each.arrangement, request, spacing, effects);
}

void Replay::begin_block() {
  now_.begin_block();
  for (Alternative& each : alternatives_) each.workload.begin_block();
}

void Replay::switch_seats(unsigned from, unsigned to) {
  now_.switch_seats(from, to);
  for (Alternative& each : alternatives_) each.workload.switch_seats(from, to);
}

Times Replay::end_launch() { return last_times_ = requests_ != 0 ? now_.end_launch() : Times(); }

void Replay::compare(const Times& launch, const std::string& kernel) {
  if (std::exchange(requests_, 0) == 0) return;
  kernels_.insert(kernel);
  time_now_.of[launch.limit()] += launch.total();
  for (Alternative& each : alternatives_) {
    const Times own = each.workload.end_launch();
    Times then = launch;
    for (std::size_t part = 0; part < then.of.size(); ++part) {
      const Arrangement& changed = each.arrangement;
      if (!(part == Advice::shared_memory ? changed.shared : changed.global).empty())
        then.of[part] += own.of[part] - last_times_.of[part];
    }
    each.time += then.total();
  }
}

[[gnu::cold]] void Replay::advise(std::vector<Advice>& advice) const {
  const double before = std::accumulate(time_now_.of.begin(), time_now_.of.end(), 0.0);
  const auto limit = Advice::Limit(std::ranges::max_element(time_now_.of) - time_now_.of.begin());
  std::vector<Advice> found;
  for (const auto& [arrangement, then, time, fits] : alternatives_) {
    const double speedup = time > 0 ? std::round(before / time * 100) / 100 : 1;
    const bool is_for_banks = arrangement.change == Advice::pad || arrangement.global.empty();
    Advice made{.type = type_,
                .change = arrangement.change,
                .count = is_for_banks                            ? Advice::wavefronts
                         : arrangement.change == Advice::reorder ? Advice::footprint
                                                                 : Advice::sectors,
                .declaration = replaced(arrangement.declaration, shared_length,
                                        std::to_string(longest_shared_)),
                .speedup = speedup,
                .limited_by = limit,
                .gpu = std::string(gpu.name),
                .kernels = {kernels_.begin(), kernels_.end()}};
    for (const std::string& tile : padded_tiles_)
      made.declaration += arrangement.pads_rows ? tile : "";
    const auto count =
        std::array{&Workload::sectors, &Workload::footprint, &Workload::wavefronts}[made.count];
    made.now = now_.*count;
    made.then = then.*count;
    // A gain that its count does not explain rests on the cache, which a large input would
    // overflow.
    if (speedup < least_speedup || made.then >= made.now || !fits) continue;
    // Of two ways to make one change, the first is the simpler.
    const auto rival = std::ranges::find_if(found, [&](const Advice& other) {
      return other.change == made.change && other.count == made.count;
    });
    if (rival == found.end()) {
      found.push_back(made);
    } else if (speedup > 1.02 * rival->speedup) {
      *rival = made;
    }
  }
  advice.insert(advice.end(), found.begin(), found.end());
}

}  // namespace structlings::analysis
