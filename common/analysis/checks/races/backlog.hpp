#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/checks/byte_flags.hpp"
#include "analysis/checks/races/pool.hpp"
#include "analysis/order/clock.hpp"
#include "engine/events.hpp"

namespace structlings::analysis {

/// Plain requests to one array that have not been entered in its words' histories. Most arrays are
/// only read, or written from front to back, which their outer bounds show at no cost for each
/// lane. In many others no two threads use the same byte, which one bit for each byte shows.
class Backlog {
 public:
  struct Request {
    std::uint32_t line = ~0U;  ///< Of its origin, counted from the array's first.
    Clock::Time time = 0;
    std::uint32_t warp = 0;
    std::uint32_t shape = 0;

    std::uint64_t origin() const { return line * engine::Pattern::line_size; }
  };
  /// What many requests have in common.
  struct Shape {
    std::shared_ptr<engine::Pattern> pattern;
    std::uint32_t site = 0;
  };

  /// With a `size` of 0, it relies on the outer bounds alone.
  explicit Backlog(std::uint64_t size) : size_(size) {}

  /// Keeps the request if it cannot race with any before it.
  [[gnu::always_inline]] bool keep(const engine::Access& access, std::uint32_t site,
                                   Clock::Time time, Clock::Time block_start) {
    if (is_closed_) return false;
    const engine::Pattern& pattern = *access.pattern;
    const bool is_store = access.kind == engine::Access::store;
    const std::uint32_t line = access.origin / engine::Pattern::line_size -
                               access.parts.front().region->base / engine::Pattern::line_size;
    Request request{line, time, access.step.warp.index};
    const Range range{request.origin() + pattern.begin, request.origin() + pattern.end};
    // As in `v[i] += 1`: each thread meets only itself.
    const bool repeats = is_twin(last_, request, pattern) && last_.time >= block_start;
    if (!repeats) before_ = all_;
    if (used_ || range.meets(before_.written) ||
        (is_store && (!lanes_apart(pattern) || range.meets(before_.touched)))) {
      if (!(used_ || start_flags()) || !(repeats || claim(request, pattern))) return false;
    }
    all_.touched.add(range);
    if (is_store) all_.written.add(range);
    request.shape = shape_of(access.pattern, site);
    requests_.add() = last_ = request;
    bytes_ += sizeof request;
    return true;
  }

  /// It keeps no more requests, since the histories are now ahead of it.
  Backlog& close() {
    is_closed_ = true;
    return *this;
  }
  /// Whether the requests have come to take more room than histories would.
  bool is_overfull() const {
    return bytes_ > (1 << 20) && bytes_ > 2 * (all_.touched.end - all_.touched.begin);
  }
  std::uint64_t bytes() const { return bytes_; }
  std::size_t size() const { return requests_.size(); }
  const Request& operator[](std::size_t index) { return requests_[index]; }
  const Shape& shape(const Request& request) const { return shapes_[request.shape]; }
  void drop_requests() {
    requests_.clear();
    last_ = {};
    if (shapes_.size() > recent_shapes_.size()) shapes_.clear();
    bytes_ = size_ = 0;
  }
  void begin_again() {
    drop_requests();
    all_ = {};
    is_closed_ = false;
  }

 private:
  struct Range {
    engine::Address begin = ~engine::Address{0};
    engine::Address end = 0;

    bool meets(Range other) const { return begin < other.end && other.begin < end; }
    void add(Range other) { *this = {std::min(begin, other.begin), std::max(end, other.end)}; }
  };
  struct Bounds {
    Range touched;
    Range written;
  };

  static bool lanes_apart(const engine::Pattern& pattern) {
    return pattern.distinct_addresses == pattern.lane_count;
  }
  bool is_twin(const Request& last, const Request& next, const engine::Pattern& pattern) const {
    return last.line == next.line && last.warp == next.warp &&
           shape(last).pattern.get() == &pattern && lanes_apart(pattern);
  }

  [[gnu::always_inline]] std::uint32_t shape_of(const std::shared_ptr<engine::Pattern>& pattern,
                                                std::uint32_t site) {
    std::uint32_t& recent = recent_shapes_[(pattern->id + 5 * site) % recent_shapes_.size()];
    if (recent < shapes_.size() && shapes_[recent].site == site &&
        shapes_[recent].pattern == pattern)
      return recent;
    return recent = add_shape(pattern, site);
  }
  [[gnu::noinline]] std::uint32_t add_shape(const std::shared_ptr<engine::Pattern>& pattern,
                                            std::uint32_t site) {
    // While only the engine owns a pattern, nobody has counted it.
    bytes_ += sizeof(Shape) + (pattern.use_count() == 1 ? sizeof *pattern : 0);
    shapes_.push_back({pattern, site});
    return shapes_.size() - 1;
  }

  /// Flags the request's bytes, and returns whether each was free and has only one lane.
  bool claim(Request request, const engine::Pattern& pattern) {
    if (!lanes_apart(pattern) || !used_->are_all(request.origin(), pattern, false)) return false;
    used_->change(request.origin(), pattern, true);
    return true;
  }

  /// Returns whether no two threads have used the same byte so far.
  [[gnu::noinline]] bool start_flags() {
    if (size_ == 0) return false;
    used_.emplace(size_ + engine::Pattern::line_size);
    bytes_ += size_ / 8;
    Request last;
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      const Request& request = requests_[i];
      const engine::Pattern& pattern = *shape(request).pattern;
      const bool repeats = is_twin(last, request, pattern) && last.time == request.time;
      if (!repeats && !claim(request, pattern)) return false;
      last = request;
    }
    return true;
  }

  std::uint64_t size_;  ///< 0 once requests have been dropped, since they could not be flagged.
  Pool<Request, 512> requests_;
  Request last_;
  std::vector<Shape> shapes_;
  std::array<std::uint32_t, 64> recent_shapes_{};
  Bounds all_;
  Bounds before_;  ///< Without the latest request and its twins.
  std::optional<ByteFlags> used_;
  std::uint64_t bytes_ = 0;
  bool is_closed_ = false;
};

}  // namespace structlings::analysis
