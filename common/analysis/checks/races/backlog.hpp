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
    const engine::Pattern* pattern = nullptr;
    std::uint32_t line = 0;  ///< Of its origin, counted from the array's first.
    Clock::Time time = 0;
    std::uint32_t warp = 0;
    std::uint32_t site = 0;

    std::uint64_t origin() const { return line * engine::Pattern::line_size; }
    bool has_lanes_apart() const { return pattern->distinct_addresses == pattern->lane_count; }
    /// As in `v[i] += 1`, where each thread meets only itself. Both must be of one block.
    bool repeats(const Request& last) const {
      return line == last.line && warp == last.warp && pattern == last.pattern && has_lanes_apart();
    }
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
    const Request request{&pattern, line, time, access.step.warp.index, site};
    const Range range{request.origin() + pattern.begin, request.origin() + pattern.end};
    const bool repeats = request.repeats(last_) && last_.time >= block_start;
    if (!repeats) before_ = all_;
    if (used_ || range.meets(before_.written) ||
        (is_store && (!request.has_lanes_apart() || range.meets(before_.touched)))) {
      if (!(used_ || start_flags()) || !(repeats || claim(request))) return false;
    }
    all_.touched.add(range);
    if (is_store) all_.written.add(range);
    if (owned_[pattern.id % owned_.size()] != pattern.id) own(access.pattern);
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
  void drop_requests() {
    requests_.clear();
    last_ = {};
    if (patterns_.size() > owned_.size()) {
      patterns_.clear();
      owned_ = {};
    }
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

  [[gnu::noinline]] void own(const std::shared_ptr<engine::Pattern>& pattern) {
    // While only the engine owns it, nobody has counted it.
    bytes_ += sizeof pattern + (pattern.use_count() == 1 ? sizeof *pattern : 0);
    patterns_.push_back(pattern);
    owned_[pattern->id % owned_.size()] = pattern->id;
  }

  /// Flags the request's bytes, and returns whether each was free and has only one lane.
  [[gnu::always_inline]] bool claim(const Request& request) {
    if (!request.has_lanes_apart() || !used_->are_all(request.origin(), *request.pattern, false))
      return false;
    used_->change(request.origin(), *request.pattern, true);
    return true;
  }

  /// Returns whether no two threads have used the same byte so far.
  [[gnu::noinline]] bool start_flags() {
    if (size_ == 0) return false;
    used_.emplace(size_ + engine::Pattern::line_size);
    bytes_ += size_ / 8;
    for (std::size_t i = 0; i < requests_.size(); ++i) {
      const Request &request = requests_[i], &last = requests_[i == 0 ? 0 : i - 1];
      if ((i == 0 || request.time != last.time || !request.repeats(last)) && !claim(request))
        return false;
    }
    return true;
  }

  std::uint64_t size_;  ///< 0 once requests have been dropped, since they could not be flagged.
  Pool<Request, 512> requests_;
  Request last_;
  std::vector<std::shared_ptr<engine::Pattern>> patterns_;
  std::array<std::uint64_t, 64> owned_{};  ///< The ids of some of those.
  Bounds all_;
  Bounds before_;  ///< Without the latest request and those that it repeats.
  std::optional<ByteFlags> used_;
  std::uint64_t bytes_ = 0;
  bool is_closed_ = false;
};

}  // namespace structlings::analysis
