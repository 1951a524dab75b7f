#include "analysis/counts/operation_log.hpp"

#include <algorithm>

namespace structlings::analysis {
namespace {

using namespace engine;

constexpr std::size_t most_operations = 100000;

report::Residence memory_name(const Allocation* allocation) {
  if (allocation == nullptr) return report::Residence::pageable;
  if (allocation->kind == Allocation::managed) return report::Residence::managed;
  return allocation->host_can_access() ? report::Residence::pinned : report::Residence::device;
}

}  // namespace

void OperationLog::add(const Call& call, report::Operation::Kind kind,
                       report::Operation operation) {
  if (report_.operations.size() == most_operations) {
    ++report_.omitted_operations;
    return;
  }
  operation.name = call.name;
  operation.kind = kind;
  operation.location = call.location;
  report_.operations.push_back(std::move(operation));
}

void OperationLog::on_allocate(const Allocation& allocation, int stream) {
  if (allocation.kind == Allocation::kernel_heap) return;
  peak_ = std::max(peak_, memory_.used_on_device());
  report_.peak_device_bytes = std::max(report_.peak_device_bytes, peak_);
  add(allocation.made_by, report::Operation::allocate,
      {.stream = stream, .bytes = allocation.size, .to = memory_name(&allocation)});
}

void OperationLog::on_free(const Allocation& allocation, const Call& call, int stream) {
  if (allocation.kind == Allocation::kernel_heap) return;
  add(call, report::Operation::free,
      {.stream = stream,
       .bytes = allocation.size,
       .to = memory_name(&allocation),
       .blocks_host = stream == no_stream && !allocation.stream_ordered});
}

void OperationLog::on_transfer(const Transfer& transfer) {
  add(transfer.call, transfer.from ? report::Operation::copy : report::Operation::set,
      {.stream = transfer.stream,
       .bytes = transfer.width * transfer.height,
       .from = transfer.from ? memory_name(transfer.from->allocation) : report::Residence::none,
       .to = memory_name(transfer.to.allocation),
       .blocks_host = transfer.blocks_host});
}

void OperationLog::on_launch(const Launch& launch) {
  add({launch.kernel->name, launch.location}, report::Operation::launch, {.stream = launch.stream});
}

void OperationLog::on_wait(const Wait& wait) {
  if (wait.implied) return;
  add(wait.call, report::Operation::wait,
      {.stream = wait.stream, .blocks_host = true, .event = wait.event, .polled = wait.polled});
}

void OperationLog::on_record(const Call& call, int event, int stream) {
  add(call, report::Operation::record, {.stream = stream, .event = event});
}

void OperationLog::on_stream_wait(const Call& call, int event, int stream) {
  add(call, report::Operation::stream_wait, {.stream = stream, .event = event});
}

}  // namespace structlings::analysis
