#pragma once

#include <algorithm>
#include <vector>

#include "engine/memory.hpp"

namespace structlings::analysis {

/// A set of addresses that is cheap to add to in runs.
class AddressRanges {
 public:
  using Address = engine::Address;
  struct Range {
    Address begin;
    Address end;
  };

  [[gnu::always_inline]] void add(Address begin, Address end) {
    if (ranges_.empty() || begin > ranges_.back().end || end < ranges_.back().begin) {
      ranges_.push_back({begin, end});
      if (ranges_.size() > 2 * tidy_size_ + 1024) tidy();
    } else {
      ranges_.back() = {std::min(begin, ranges_.back().begin), std::max(end, ranges_.back().end)};
    }
  }

  /// Sorts and merges. Call it between the last `add` and the first `overlaps`.
  void tidy() {
    std::sort(ranges_.begin(), ranges_.end(), [](Range a, Range b) { return a.begin < b.begin; });
    tidy_size_ = 0;
    for (const Range range : ranges_) {
      if (tidy_size_ != 0 && range.begin <= ranges_[tidy_size_ - 1].end) {
        ranges_[tidy_size_ - 1].end = std::max(ranges_[tidy_size_ - 1].end, range.end);
      } else {
        ranges_[tidy_size_++] = range;
      }
    }
    ranges_.resize(tidy_size_);
  }

  bool overlaps(Address begin, Address end) const {
    const auto first = first_past(begin);
    return first != ranges_.end() && first->begin < end;
  }

  bool covers(Address begin, Address end) const {
    const auto first = first_past(begin);
    return first != ranges_.end() && first->begin <= begin && first->end >= end;
  }

  const std::vector<Range>& all() const { return ranges_; }

 private:
  std::vector<Range>::const_iterator first_past(Address address) const {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](Range range) { return range.end <= address; });
  }

  std::vector<Range> ranges_;
  std::size_t tidy_size_ = 0;
};

}  // namespace structlings::analysis
