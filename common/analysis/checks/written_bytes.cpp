#include "analysis/checks/written_bytes.hpp"

namespace structlings::analysis {

using namespace engine;

void Shadow::reset(std::uint64_t bytes) {
  if (bytes > size) *this = Shadow(bytes);
  written.fill(0, bytes, false);
  states.clear();
}

void Shadow::spoil(std::uint64_t offset, ByteState state) {
  written.change(offset, 1, false);
  complete = false;
  if (state.kind != ByteState::unwritten || state.known != 0) states.resize(size);
  if (!states.empty()) states[offset] = state;
}

void WrittenBytes::allocate(const Allocation& allocation) {
  if (allocation.host_can_access()) return;
  allocations_.resize(std::max(allocations_.size(), allocation.id + 1));
  allocations_[allocation.id] = std::make_unique<Shadow>(allocation.size);
}

void WrittenBytes::transfer(const Transfer& transfer) {
  Shadow* to = of(transfer.to.allocation);
  if (to == nullptr) return;
  if (!to->farthest_fill || end_of(transfer) >= end_of(*to->farthest_fill))
    to->farthest_fill = transfer;
  const Shadow* from = transfer.from ? of(transfer.from->allocation) : nullptr;
  const bool all_written = from == nullptr || from->complete;
  const bool has_garbage = !all_written && from->garbage;
  if (has_garbage && !to->garbage) {
    to->garbage = {ByteFlags(to->size), from->garbage->fault, from->garbage->run};
  }
  const auto offset = [](const Transfer::End& end, std::uint64_t row) {
    return end.address - end.allocation->base + row * end.pitch;
  };
  for (std::uint64_t row = 0; row < transfer.height; ++row) {
    const std::uint64_t at = offset(transfer.to, row);
    if (all_written) {
      to->written.fill(at, transfer.width, true);
    } else {
      to->written.copy(at, from->written, offset(*transfer.from, row), transfer.width);
    }
    if (!all_written && !from->states.empty()) {
      to->states.resize(to->size);
      std::copy_n(&from->states[offset(*transfer.from, row)], transfer.width, &to->states[at]);
    } else if (!to->states.empty()) {
      std::fill_n(&to->states[at], transfer.width, ByteState{});
    }
    if (has_garbage) {
      to->garbage->bytes.copy(at, from->garbage->bytes, offset(*transfer.from, row),
                              transfer.width);
    } else if (to->garbage) {
      to->garbage->bytes.fill(at, transfer.width, false);
    }
  }
  const bool covers = transfer.width * transfer.height == transfer.to.allocation->size;
  to->complete = all_written && (to->complete || covers);
}

void WrittenBytes::enter(const Frame& frame) {
  if (frame.storage.empty()) return;
  if (frames_.size() <= frame.id) frames_.resize(frame.id + 1);
  frames_[frame.id].reset(frame.storage.size());
}

}  // namespace structlings::analysis
