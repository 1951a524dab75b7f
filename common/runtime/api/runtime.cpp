#include "runtime/api/runtime.hpp"

#include <cstdlib>
#include <tuple>

#include "ptx/error.hpp"

namespace structlings::runtime {

State& state() {
  static State& instance = *new State;
  return instance;
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t enter_always(std::string_view name, const Body& body, Location location) {
  Call call{name, location};
  const CallScope scope(call);
  if (!location.known())
    std::tie(call.location, call.caller) = device().host_code.current_and_caller();
  // NVIDIA's runtime starts at its first call, and so ends before every object made earlier.
  if (state().calls == 0) std::atexit([] { state().has_shut_down = true; });
  device().observers.tell(&Observer::on_call, call);
  cudaError_t error = cudaSuccess;
  try {
    error = body(call);
  } catch (const ptx::Error& unreadable) {
    device().end_unsupported(unreadable.what(), call.location);
  }
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error() = error;
  state().previous_call = call;
  ++state().calls;
  device().observers.tell(&Observer::on_return, call);
  return error;
}

cudaError_t enter(std::string_view name, const Body& body, Location location) {
  run_host_function();
  const auto unless_stuck = [&](const Call& call) {
    if (state().has_shut_down) return refuse({call, Refusal::after_main}, cudaErrorCudartUnloading);
    return state().sticky_error != cudaSuccess ? state().sticky_error : body(call);
  };
  return enter_always(name, unless_stuck, location);
}

cudaError_t wait(const Wait& wait) {
  device().observers.tell(&Observer::on_wait, wait);
  device().flush_printed();
  return state().sticky_error = state().unnoticed_error;
}

cudaError_t refuse(const Refusal& refusal, cudaError_t error) {
  device().observers.tell(&Observer::on_refusal, refusal);
  return error;
}

}  // namespace structlings::runtime
