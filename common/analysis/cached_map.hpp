#pragma once

#include <array>
#include <cstdint>
#include <map>

namespace structlings::analysis {

/// A map with a small cache in front, for what an observer looks up at every request.
template <class Key, class Value>
class CachedMap {
 public:
  /// `hint` is a number or a pointer that tells most keys apart. `make` gives a new key's value.
  template <class Hint, class Make>
  [[gnu::always_inline]] Value& find(const Key& key, Hint hint, Make make) {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    Entry*& entry = recent_[std::uint64_t(hint) * golden_ratio >> 58];
    if (entry == nullptr || !(entry->first == key)) [[unlikely]]
      entry = look_up(key, make);
    return entry->second;
  }

  std::size_t size() const { return all_.size(); }
  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  void clear() {
    all_.clear();
    recent_ = {};
  }
  void erase(const Key& key) {
    if (all_.erase(key) != 0) recent_ = {};
  }

 private:
  using Entry = std::pair<const Key, Value>;

  template <class Make>
  [[gnu::noinline]] Entry* look_up(Key key, Make make) {
    const auto found = all_.find(key);
    return &*(found != all_.end() ? found : all_.emplace(key, make()).first);
  }

  std::map<Key, Value> all_;
  std::array<Entry*, 64> recent_{};
};

}  // namespace structlings::analysis
