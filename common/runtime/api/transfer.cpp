#include "runtime/api/transfer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace structlings::runtime {
namespace {

enum class Side { host, device, either };

bool is_device_only(const Transfer::End& end) {
  return end.allocation != nullptr && !end.allocation->host_can_access();
}

/// What is wrong with one end of a transfer, and what a card returns for it.
struct Flaw {
  Refusal refusal;
  cudaError_t error = cudaErrorInvalidValue;
};

std::optional<Flaw> resolve(const Transfer& transfer, Transfer::End& end, Rows rows, Side side,
                            const char* role) {
  const Address address = address_of(rows.pointer);
  end = {address, rows.pitch, device().memory.near(address)};
  const auto other = [&](std::string cause) {
    return Refusal{
        .call = transfer.call, .reason = Refusal::copy_other, .detail = std::move(cause)};
  };
  const bool pitch_is_ignored = transfer.height == 1 && (!transfer.from || rows.pitch == 0);
  if (transfer.width > rows.pitch && !pitch_is_ignored) {
    return Flaw{
        other(fmt::format("its rows are {} bytes wide, but the {}'s pitch is {} bytes",
                          transfer.width, role, rows.pitch)),
        transfer.from && transfer.height > 1 ? cudaErrorInvalidPitchValue : cudaErrorInvalidValue};
  }
  if (address == 0) return Flaw{other(fmt::format("its {} is null", role))};
  const std::uint64_t extent = transfer.extent(end);
  const auto because = [&](Refusal::Reason reason, cudaError_t error = cudaErrorInvalidValue) {
    return Flaw{{transfer.call, reason, address, extent, end.allocation, role}, error};
  };
  if (end.allocation == nullptr) {
    if (side == Side::device) return because(Refusal::copy_needs_device);
    return std::nullopt;
  }
  if (end.allocation->freed) return because(Refusal::copy_of_freed);
  if (end.allocation->kind == Allocation::kernel_heap) {
    return Flaw{
        other(fmt::format("its {} is from malloc in a kernel, which only kernels can use", role))};
  }
  const bool fits = end.allocation->holds(address, extent);
  // The documentation leaves this undefined, so it is a fault, but a card makes the copy.
  if (side == Side::host && is_device_only(end)) {
    return because(Refusal::copy_needs_host, fits ? cudaSuccess : cudaErrorInvalidValue);
  }
  if (!fits) return because(Refusal::copy_outside);
  return std::nullopt;
}

std::byte* row_of(const Transfer::End& end, std::uint64_t row) {
  const Address address = end.address + row * end.pitch;
  return end.allocation != nullptr ? end.allocation->at(address)
                                   : static_cast<std::byte*>(pointer_to(address));
}

bool is_on_host(const Transfer::End& end) {
  return end.allocation == nullptr || end.allocation->kind == Allocation::pinned ||
         end.allocation->kind == Allocation::registered;
}

/// The documentation leaves such a copy undefined, unless it is onto itself and changes nothing.
bool overlaps(const Transfer& copy) {
  const auto [low, high] = std::minmax(copy.to.address, copy.from->address);
  const Transfer::End& first = low == copy.to.address ? copy.to : *copy.from;
  if (low == high || high - low >= copy.extent(first)) return false;
  if (copy.height == 1) return true;
  const std::uint64_t shift = (high - low) % first.pitch;
  return copy.to.pitch == copy.from->pitch &&
         (shift < copy.width ||
          (first.pitch - shift < copy.width && (high - low) / first.pitch + 1 < copy.height));
}

/// Whether the host waits, by the runtime's "API synchronization behavior".
bool blocks_host(const Transfer& transfer) {
  if (transfer.to.allocation == nullptr) return true;
  if (transfer.from && is_on_host(*transfer.from) && is_on_host(transfer.to)) return true;
  if (transfer.is_async) return false;
  return !is_device_only(transfer.to) || (transfer.from && !is_device_only(*transfer.from));
}

cudaError_t perform(Transfer& transfer, OnStream stream) {
  const auto number = stream_number(stream.value_or(nullptr));
  if (!number) {
    return refuse_because(transfer.call, "its stream does not exist",
                          cudaErrorInvalidResourceHandle);
  }
  transfer.stream = *number;
  transfer.is_async = stream.has_value();
  transfer.blocks_host = blocks_host(transfer);
  const Wait for_stream{.call = transfer.call, .stream = transfer.stream, .implied = true};
  // From pageable memory, the host waits for earlier work, and then only until the bytes are
  // staged.
  const bool is_staged = transfer.blocks_host && transfer.from &&
                         transfer.from->allocation == nullptr && is_device_only(transfer.to);
  if (const cudaError_t failed = is_staged ? wait(for_stream) : cudaSuccess) return failed;
  if (state().unnoticed_error == cudaSuccess) {
    device().observers.tell(&Observer::on_transfer, transfer);
    for (std::uint64_t row = 0; row < transfer.height; ++row) {
      if (transfer.from) {
        std::memmove(row_of(transfer.to, row), row_of(*transfer.from, row), transfer.width);
      } else {
        std::memset(row_of(transfer.to, row), transfer.value, transfer.width);
      }
    }
  }
  return transfer.blocks_host && !is_staged ? wait(for_stream) : cudaSuccess;
}

}  // namespace

cudaError_t refuse_because(const Call& call, std::string cause, cudaError_t error) {
  return refuse({.call = call, .reason = Refusal::copy_other, .detail = std::move(cause)}, error);
}

cudaError_t copy(const Call& call, Rows to, Rows from, std::uint64_t width, std::uint64_t height,
                 cudaMemcpyKind kind, OnStream stream) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) {
    return refuse_because(call, "its direction is no cudaMemcpyKind",
                          cudaErrorInvalidMemcpyDirection);
  }
  const auto side = [&](cudaMemcpyKind one_way) {
    if (kind == cudaMemcpyDefault) return Side::either;
    return kind == one_way || kind == cudaMemcpyDeviceToDevice ? Side::device : Side::host;
  };
  Transfer transfer{.call = call, .from = Transfer::End{}, .width = width, .height = height};
  const auto at_to =
      resolve(transfer, transfer.to, to, side(cudaMemcpyHostToDevice), "destination");
  const auto at_from =
      resolve(transfer, *transfer.from, from, side(cudaMemcpyDeviceToHost), "source");
  if (at_to || at_from) refuse((at_to ? at_to : at_from)->refusal);
  if (at_from && at_from->error == cudaErrorInvalidPitchValue) return at_from->error;
  if (at_to && at_to->error != cudaSuccess) return at_to->error;
  if (at_from && at_from->error != cudaSuccess) return at_from->error;
  if (!at_to && !at_from && overlaps(transfer)) {
    refuse({call, Refusal::copy_overlaps, transfer.to.address, transfer.width,
            transfer.to.allocation});
  }
  return perform(transfer, stream);
}

cudaError_t set(const Call& call, Rows to, int value, std::uint64_t width, std::uint64_t height,
                OnStream stream) {
  Transfer transfer{.call = call, .width = width, .height = height, .value = value};
  const auto flaw = resolve(transfer, transfer.to, to, Side::device, "destination");
  return flaw ? refuse(flaw->refusal, flaw->error) : perform(transfer, stream);
}

cudaError_t enter_transfer(std::string_view name, bool is_empty, const Body& body) {
  return is_empty ? enter_always(name, [](const Call&) { return cudaSuccess; }) : enter(name, body);
}

}  // namespace structlings::runtime
