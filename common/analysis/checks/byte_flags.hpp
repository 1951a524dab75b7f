#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#include "engine/pattern.hpp"

namespace structlings::analysis {

/// One bit for each byte of an allocation. Pages of bits that are never set cost no memory.
class ByteFlags {
 public:
  explicit ByteFlags(std::uint64_t size)
      : words_(static_cast<std::uint64_t*>(std::calloc(size / 64 + 2, sizeof(std::uint64_t))),
               std::free) {
    if (!words_) throw std::bad_alloc();
  }

  /// These take up to 64 bytes. `which` has a bit for each byte from `offset` on.
  [[gnu::always_inline]] std::uint64_t get(std::uint64_t offset, unsigned count) const {
    const std::uint64_t* words = words_.get() + offset / 64;
    const unsigned shift = offset % 64;
    return (shift == 0 ? words[0] : words[0] >> shift | words[1] << (64 - shift)) &
           engine::low_bits(count);
  }
  [[gnu::always_inline]] void change(std::uint64_t offset, std::uint64_t which, bool flag) {
    std::uint64_t* words = words_.get() + offset / 64;
    const unsigned shift = offset % 64;
    words[0] = flag ? words[0] | which << shift : words[0] & ~(which << shift);
    if (shift == 0) return;
    words[1] = flag ? words[1] | which >> (64 - shift) : words[1] & ~(which >> (64 - shift));
  }

  /// These take all the bytes of a request.
  [[gnu::always_inline]] bool are_all(std::uint64_t origin, const engine::Pattern& pattern,
                                      bool flag) const {
    std::uint64_t others = 0;
    for (const auto& [offset, which] : pattern.lines())
      others |= which & (flag ? ~get(origin + offset, 64) : get(origin + offset, 64));
    return others == 0;
  }
  [[gnu::always_inline]] void change(std::uint64_t origin, const engine::Pattern& pattern,
                                     bool flag) {
    for (const auto& [offset, which] : pattern.lines()) change(origin + offset, which, flag);
  }

  void fill(std::uint64_t offset, std::uint64_t count, bool flag) {
    for (std::uint64_t done = 0; done < count; done += 64)
      change(offset + done, engine::low_bits(piece(count - done)), flag);
  }

  void copy(std::uint64_t offset, const ByteFlags& from, std::uint64_t from_offset,
            std::uint64_t count) {
    for (std::uint64_t done = 0; done < count; done += 64) {
      const std::uint64_t flags = from.get(from_offset + done, piece(count - done));
      change(offset + done, engine::low_bits(piece(count - done)), false);
      change(offset + done, flags, true);
    }
  }

  struct Runs {
    std::uint64_t longest = 0;
    std::uint64_t last = 0;  ///< The one that reaches the end.
  };

  /// Of bytes in a row that have this flag.
  Runs runs(std::uint64_t offset, std::uint64_t count, bool flag = true) const {
    std::uint64_t longest = 0, run = 0;
    for (std::uint64_t done = 0; done < count; done += 64) {
      const unsigned size = piece(count - done);
      const std::uint64_t flags = get(offset + done, size) ^ (flag ? 0 : engine::low_bits(size));
      const bool uniform = flags == 0 || flags == engine::low_bits(size);
      for (unsigned bit = 0; bit < (uniform ? 1 : size); ++bit) {
        run = (flags >> bit & 1) != 0 ? run + (uniform ? size : 1) : 0;
        longest = std::max(longest, run);
      }
    }
    return {longest, run};
  }

 private:
  static unsigned piece(std::uint64_t rest) { return rest < 64 ? rest : 64; }

  std::unique_ptr<std::uint64_t, void (*)(void*)> words_;
};

}  // namespace structlings::analysis
