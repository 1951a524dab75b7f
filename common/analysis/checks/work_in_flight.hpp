#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/checks/address_ranges.hpp"
#include "analysis/order/stream_order.hpp"

namespace structlings::analysis {

using engine::Access;

inline constexpr std::size_t most_uses_of_a_byte = 32;

/// What one launch, copy or free did to one allocation.
struct Use {
  Ticket ticket;
  std::string name;
  Location location;
  bool is_allocation = false;
  bool seems_to_wait = false;           ///< A copy or memset that was given no stream.
  std::array<AddressRanges, 3> ranges;  ///< For each `Access::Kind`.

  bool conflicts(Access::Kind kind, engine::Address begin, engine::Address end) const {
    for (const Access::Kind own : {Access::load, Access::store, Access::atomic}) {
      if ((own != kind || own == Access::store) && ranges[own].overlaps(begin, end)) return true;
    }
    return false;
  }
};

/// The uses of one allocation, by address, so that a question costs only what lies near it.
class UseIndex {
 public:
  using Address = engine::Address;

  /// Forgets, where the new use lies, those that have ended or that it stands in for.
  void add(const std::shared_ptr<const Use>& use, const StreamOrder& order) {
    Address begin = ~Address{0}, end = 0;
    for (const AddressRanges& ranges : use->ranges) {
      if (ranges.all().empty()) continue;
      begin = std::min(begin, ranges.all().front().begin);
      end = std::max(end, ranges.all().back().end);
    }
    const auto last = cut(end);
    for (auto piece = cut(begin); piece != last;) {
      Uses& uses = piece->second;
      const bool is_overwritten =
          use->ranges[Access::store].covers(piece->first, std::next(piece)->first);
      std::erase_if(uses, [&](const auto& older) {
        return order.host_has_waited(older->ticket) ||
               (is_overwritten && order.precedes(older->ticket, use->ticket.stream));
      });
      if (uses.size() == most_uses_of_a_byte) uses.erase(uses.begin());
      uses.push_back(use);
      const bool continues = piece != pieces_.begin() && std::prev(piece)->second == uses;
      piece = continues ? pieces_.erase(piece) : std::next(piece);
    }
  }

  /// The latest use that may have some of these bytes, and that `wanted` accepts, or null.
  template <class Wanted>
  const Use* find(Address begin, Address end, Wanted wanted) const {
    auto piece = pieces_.upper_bound(begin);
    if (piece != pieces_.begin()) --piece;
    for (; piece != pieces_.end() && piece->first < end; ++piece) {
      for (auto use = piece->second.rbegin(); use != piece->second.rend(); ++use) {
        if (wanted(**use)) return use->get();
      }
    }
    return nullptr;
  }

 private:
  using Uses = std::vector<std::shared_ptr<const Use>>;

  std::map<Address, Uses>::iterator cut(Address address) {
    const auto after = pieces_.upper_bound(address);
    if (after == pieces_.begin()) return pieces_.try_emplace(after, address);
    return pieces_.try_emplace(after, address, std::prev(after)->second);
  }

  std::map<Address, Uses> pieces_;  ///< Each reaches to the next.
};

}  // namespace structlings::analysis
