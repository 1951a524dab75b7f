#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/checks/byte_flags.hpp"
#include "engine/events.hpp"
#include "report/report.hpp"

namespace structlings::analysis {

/// What is known of one byte.
struct ByteState {
  enum Kind : std::uint8_t { unwritten, written, copied, computed };
  Kind kind = unwritten;
  std::uint8_t origin = 0;  ///< Where the last two came from: see `Taint::origin`.
  std::uint8_t known = 0;   ///< Unless it is written, those of its bits that are.
};

/// Bytes that a kernel filled with never-written values, other than as part of a struct.
struct Garbage {
  ByteFlags bytes;
  report::Finding fault;  ///< Reported if a run of them is copied to the host...
  std::uint64_t run = 0;  ///< ...that is this long.
};

/// The shadow memory of an allocation, of a block's shared memory, or of a frame.
struct Shadow {
  explicit Shadow(std::uint64_t bytes = 0) : size(bytes), written(bytes) {}

  /// Makes at least that many bytes uninitialised.
  void reset(std::uint64_t bytes);
  ByteState at(std::uint64_t offset) const {
    if (written.get(offset, 1) != 0) return {ByteState::written};
    return states.empty() ? ByteState{} : states[offset];
  }
  /// A kernel stores an uninitialised value.
  void spoil(std::uint64_t offset, ByteState state);

  std::uint64_t size;
  ByteFlags written;
  std::vector<ByteState> states;  ///< Of bytes that are not written. Empty while all are default.
  std::optional<Garbage> garbage;
  /// The copy or memset that reached farthest, the likely cause if bytes after it are not written.
  std::optional<engine::Transfer> farthest_fill;
  bool complete = false;  ///< All bytes are written, so loads need no look.
};

inline engine::Address end_of(const engine::Transfer& fill) {
  return fill.to.address + fill.extent(fill.to);
}

/// Which bytes of device, shared and local memory hold a value. The host's own writes cannot be
/// seen, so whatever it can reach counts as written.
class WrittenBytes {
 public:
  void allocate(const engine::Allocation& allocation);
  void release(const engine::Allocation& allocation) {
    if (of(&allocation) != nullptr) allocations_[allocation.id].reset();
  }
  void transfer(const engine::Transfer& transfer);
  void begin_block(const engine::Launch& launch) { shared_.reset(launch.shared_bytes()); }
  void enter(const engine::Frame& frame);

  /// These return null for memory that counts as written.
  [[gnu::always_inline]] Shadow* of(const engine::Allocation* allocation) {
    const bool is_known = allocation != nullptr && allocation->id < allocations_.size();
    return is_known ? allocations_[allocation->id].get() : nullptr;
  }
  [[gnu::always_inline]] Shadow* of(const engine::Region& region, const engine::Frame& frame) {
    if (region.space == engine::Space::shared) return &shared_;
    if (region.space != engine::Space::local) return of(as_allocation(&region));
    const engine::Frame* owner = &frame;
    while (&owner->local != &region) owner = owner->caller;
    return &frames_[owner->id];
  }

 private:
  std::vector<std::unique_ptr<Shadow>> allocations_;  ///< By `Allocation::id`.
  Shadow shared_;
  std::vector<Shadow> frames_;  ///< By `Frame::id`.
};

}  // namespace structlings::analysis
