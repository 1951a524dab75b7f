#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/checks/races/history.hpp"
#include "analysis/checks/races/pool.hpp"

namespace structlings::analysis {

/// The histories of the global words that a launch has touched. Most words are used by one thread,
/// and need only a `Touch`. No word takes more than 64 bytes, with its share of the table.
class GlobalHistories {
 public:
  static constexpr unsigned sector_words = 8;
  /// A lone access. With no bytes and a time, the time is the number of a `History`.
  using Word = Touch;

  Word& word(engine::Address address) {
    const std::uint64_t sector = address / (4 * sector_words);
    if (sector != last_sector_) {
      last_words_ = find(sector);
      last_sector_ = sector;
    }
    return last_words_[address / 4 % sector_words];
  }

  static bool is_lone(Word word) { return word.bytes != 0; }
  /// Gives the word a history, if it has none.
  History& history_of(Word& word) {
    if (is_lone(word)) {
      histories_.add() = {.touches = {word}, .count = 1};
      word = {.time = static_cast<Clock::Time>(histories_.size())};
    }
    return histories_[word.time - 1];
  }

  std::uint64_t bytes() const {
    return sectors_.size() * sizeof(Sector) + histories_.size() * sizeof(History) +
           table_.size() * sizeof(Slot);
  }

 private:
  using Sector = std::array<Word, sector_words>;
  struct [[gnu::packed]] Slot {
    std::uint64_t sector = 0;  ///< 0 for none.
    std::uint32_t index = 0;
  };

  Slot& slot_of(std::uint64_t sector) {
    // The sectors of one request stay neighbours, and so share a line of the host's cache.
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    constexpr std::uint64_t run = 4;
    for (std::uint64_t at = (sector / run * golden_ratio >> 32) * run + sector % run;;
         at += run + 1) {
      Slot& slot = table_[at & (table_.size() - 1)];
      if (slot.sector == sector || slot.sector == 0) return slot;
    }
  }

  [[gnu::noinline]] Word* find(std::uint64_t sector) {
    if (4 * sectors_.size() >= 3 * table_.size()) {
      const std::size_t size = std::max<std::size_t>(64, 2 * table_.size());
      for (const Slot slot : std::exchange(table_, std::vector<Slot>(size))) {
        if (slot.sector != 0) slot_of(slot.sector) = slot;
      }
    }
    Slot& slot = slot_of(sector);
    if (slot.sector != 0) return sectors_[slot.index].data();
    slot = {sector, static_cast<std::uint32_t>(sectors_.size())};
    return sectors_.add().data();
  }

  std::vector<Slot> table_;
  Pool<Sector, 64> sectors_;
  Pool<History, 64> histories_;
  std::uint64_t last_sector_ = 0;
  Word* last_words_ = nullptr;
};

}  // namespace structlings::analysis
