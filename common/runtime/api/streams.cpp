// Streams and events. All work is done when it is issued, but a query does not say so at once.

#include "runtime/api/runtime.hpp"

using namespace structlings;
using namespace structlings::runtime;

namespace {

// A handle is a number above the few that CUDA reserves, and is never reused.
constexpr Address first_handle = 0x100;

// The simulator knows no times. This is not zero, because programs divide by it.
constexpr float placeholder_milliseconds = 1;

int new_stream(unsigned flags) {
  state().streams.push_back({.flags = flags});
  const int number = static_cast<int>(state().streams.size()) - 1;
  device().observers.tell(&Observer::on_new_stream, number, flags == cudaStreamDefault);
  return number;
}

cudaError_t create_stream(std::string_view name, cudaStream_t* result, unsigned flags) {
  return enter(name, [&](const Call&) {
    if (flags > cudaStreamNonBlocking) return cudaErrorInvalidValue;
    return give(result, pointer_to(first_handle + new_stream(flags)));
  });
}

cudaError_t create_event(std::string_view name, cudaEvent_t* result, unsigned flags) {
  return enter(name, [&](const Call&) {
    const bool timed = (flags & cudaEventDisableTiming) == 0;
    const unsigned allowed =
        cudaEventBlockingSync | cudaEventDisableTiming | (timed ? 0 : cudaEventInterprocess);
    if ((flags & ~allowed) != 0) return cudaErrorInvalidValue;
    state().events.push_back({.timed = timed});
    return give(result, pointer_to(first_handle + state().events.size() - 1));
  });
}

/// 0 unless the event is alive.
int event_number(cudaEvent_t event) {
  const Address number = address_of(event) - first_handle;
  const bool alive = number < state().events.size() && state().events[number].alive;
  return alive ? static_cast<int>(number) : 0;
}

using HandleBody = std::function<cudaError_t(const Call&, int stream, int event)>;

cudaError_t with_handles(std::string_view name, cudaStream_t stream,
                         std::optional<cudaEvent_t> event, const HandleBody& body) {
  return enter(name, [&](const Call& call) {
    const auto number = stream_number(stream);
    if (!number || (event && event_number(*event) == 0)) return cudaErrorInvalidResourceHandle;
    return body(call, *number, event ? event_number(*event) : 0);
  });
}

cudaError_t wait_for_stream(const Call& call, int stream, int) {
  return wait({.call = call, .stream = stream});
}

cudaError_t wait_for_event(const Call& call, int, int event) {
  return wait({.call = call, .event = event});
}

cudaError_t record(const Call& call, int stream, int event) {
  state().events[event].recorded = true;
  device().observers.tell(&Observer::on_record, call, event, stream);
  return cudaSuccess;
}

/// Work that the host has not waited for is found busy at first, so that one query is no wait, and
/// asking until it succeeds is.
cudaError_t query(Wait asked, Poll& poll) {
  constexpr int queries_until_done = 4;
  asked.polled = true;
  const analysis::Ticket work = device().stream_order.awaited(asked);
  const bool is_busy =
      !device().stream_order.host_has_waited(work) && state().unnoticed_error == cudaSuccess;
  poll = {work, poll.work == work ? poll.count + 1 : 1};
  const bool follows_query = std::exchange(state().last_query, state().calls + 1) == state().calls;
  if (is_busy && poll.count < queries_until_done) return cudaErrorNotReady;
  // A host that did other work between its queries was not held up.
  asked.implied = !is_busy || !follows_query;
  return wait(asked);
}

}  // namespace

std::optional<int> structlings::runtime::stream_number(cudaStream_t stream) {
  if (stream == nullptr || stream == cudaStreamLegacy) return 0;
  if (stream == cudaStreamPerThread) {
    thread_local const int own = new_stream(cudaStreamDefault);
    return own;
  }
  const Address number = address_of(stream) - first_handle;
  if (number >= state().streams.size() || !state().streams[number].alive) return std::nullopt;
  return static_cast<int>(number);
}

cudaError_t cudaDeviceSynchronize() {
  return enter(__func__, [](const Call& call) { return wait({.call = call}); });
}

cudaError_t cudaStreamCreate(cudaStream_t* pStream) {
  return create_stream(__func__, pStream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned flags) {
  return create_stream(__func__, pStream, flags);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* pStream, unsigned flags, int) {
  return create_stream(__func__, pStream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_handles(__func__, stream, std::nullopt, [&](const Call&, int number, int) {
    if (address_of(stream) < first_handle) return cudaErrorInvalidResourceHandle;
    state().streams[number].alive = false;
    device().observers.tell(&Observer::on_stream_end, number);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_handles(__func__, stream, std::nullopt, wait_for_stream);
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return with_handles(__func__, stream, std::nullopt, [](const Call& call, int number, int) {
    return query({.call = call, .stream = number}, state().streams[number].poll);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return with_handles(__func__, stream, event, [&](const Call& call, int waiter, int awaited) {
    if (flags > cudaEventWaitExternal) return cudaErrorInvalidValue;
    device().observers.tell(&Observer::on_stream_wait, call, awaited, waiter);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t hStream, unsigned* flags) {
  return with_handles(__func__, hStream, std::nullopt, [&](const Call&, int number, int) {
    return give(flags, state().streams[number].flags);
  });
}

// The simulated card has a single priority.
cudaError_t cudaStreamGetPriority(cudaStream_t hStream, int* priority) {
  return with_handles(__func__, hStream, std::nullopt,
                      [&](const Call&, int, int) { return give(priority, 0); });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return create_event(__func__, event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return create_event(__func__, event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_handles(__func__, nullptr, event, [](const Call&, int, int number) {
    state().events[number].alive = false;
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return with_handles(__func__, stream, event, record);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned) {
  return with_handles(__func__, stream, event, record);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_handles(__func__, nullptr, event, wait_for_event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return with_handles(__func__, nullptr, event, [](const Call& call, int, int number) {
    return query({.call = call, .event = number}, state().events[number].poll);
  });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return enter("cudaEventElapsedTime", [&](const Call& call) {
    for (const int number : {event_number(start), event_number(end)}) {
      const Event& event = state().events[number];
      if (!event.recorded || !event.timed) return cudaErrorInvalidResourceHandle;
    }
    for (const int number : {event_number(start), event_number(end)}) {
      const Wait over{.call = call, .event = number};
      if (device().stream_order.host_has_waited(device().stream_order.awaited(over))) continue;
      // Asking again at once is polling.
      if (state().previous_call.name != call.name ||
          state().previous_call.location != call.location) {
        device().observers.tell(&Observer::on_early_timing, call);
        return cudaErrorNotReady;
      }
      if (const cudaError_t failed = wait(over)) return failed;
    }
    return give(ms, placeholder_milliseconds);
  });
}
