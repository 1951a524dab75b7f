#pragma once

#include <fmt/core.h>

#include "analysis/findings.hpp"
#include "analysis/wording.hpp"
#include "heap/host_heap.hpp"
#include "runtime/device.hpp"

namespace structlings::runtime {

/// bad-copy, for a copy that runs past the end of a block on the host's heap, or of a host
/// variable.
class HostOverruns final : public engine::Observer {
 public:
  HostOverruns(Device& device, analysis::Findings& findings)
      : device_(device), findings_(findings) {}

  void on_transfer(const engine::Transfer& transfer) override {
    if (transfer.from) reports(transfer, *transfer.from, "source");
    // The simulator lives on the same heap and stack, so it cannot let that happen.
    if (reports(transfer, transfer.to, "destination")) device_.end(1);
  }

 private:
  bool reports(const engine::Transfer& transfer, const engine::Transfer::End& end,
               const char* role) {
    if (end.allocation != nullptr) return false;
    std::optional<HeapBlock> block = heap_block_at(end.address);
    std::string place = "on the host's heap";
    if (const auto variable = block ? std::nullopt : device_.host_code.variable_at(end.address)) {
      block = {variable->base, variable->size};
      place = "of the host variable " + variable->name;
    }
    if (!block) return false;
    const std::uint64_t offset = end.address - block->base, extent = transfer.extent(end);
    if (extent <= block->size - offset) return false;
    findings_
        .fault(report::Kind::bad_copy, transfer.call.location,
               fmt::format("{} does not fit its {}", transfer.call.name, role))
        .notes = {
        fmt::format("It asked for {} at offset {} of {} {}.", analysis::bytes(extent),
                    grouped(offset), analysis::bytes(block->size), place),
        "The runtime does not know the size of ordinary host memory, so it does not check this."};
    return true;
  }

  Device& device_;
  analysis::Findings& findings_;
};

}  // namespace structlings::runtime
