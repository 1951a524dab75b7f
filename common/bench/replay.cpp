// Stands between a version and the CUDA runtime, through the linker's --wrap, so that a lesson
// holds no timing code. Before each repeat of a launch, device memory is put back as it was. So a
// kernel that works in place always sees the same data, and leaves the result of one launch.

#include <cuda_runtime_api.h>

#include <map>
#include <mutex>

#include "bench/device.hpp"

namespace structlings::bench {
namespace {

/// A launch that takes longer is repeated less often.
constexpr double long_launch_ms = 50;

struct Replay {
  std::recursive_mutex mutex;
  bool active = false;
  std::map<void*, std::size_t> allocations;
  std::vector<double> samples;
};

/// Never destroyed: a version's static objects may allocate before main, and free after it.
Replay& replay() {
  static auto* const state = new Replay;
  return *state;
}

cudaError_t allocated(cudaError_t error, void* const* memory, std::size_t bytes) {
  if (error == cudaErrorMemoryAllocation) require(error);
  const std::scoped_lock lock(replay().mutex);
  if (error == cudaSuccess && bytes > 0) replay().allocations[*memory] = bytes;
  return error;
}

void forget(void* memory) {
  const std::scoped_lock lock(replay().mutex);
  replay().allocations.erase(memory);
}

/// A copy of everything that the version has allocated.
class Snapshot {
 public:
  explicit Snapshot(cudaStream_t stream) : stream_(stream) {
    require(cudaDeviceSynchronize());
    const std::map<void*, std::size_t> originals = replay().allocations;
    for (const auto& [memory, bytes] : originals) {
      parts_.push_back({memory, allocate(bytes), bytes});
      copy(parts_.back().saved.get(), memory, bytes);
    }
  }

  void restore() const {
    for (const Part& part : parts_) copy(part.original, part.saved.get(), part.bytes);
  }

 private:
  struct Part {
    void* original;
    DeviceMemory saved;
    std::size_t bytes;
  };

  void copy(void* to, const void* from, std::size_t bytes) const {
    require(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream_));
  }

  cudaStream_t stream_;
  std::vector<Part> parts_;
};

cudaError_t launched(cudaStream_t stream, const std::function<cudaError_t()>& launch) {
  const std::scoped_lock lock(replay().mutex);
  if (!replay().active) return launch();

  const Snapshot snapshot(stream);
  const auto rounds = [&](std::size_t count) {
    return time_rounds(
        static_cast<int>(count), stream, [&] { snapshot.restore(); }, [&] { require(launch()); });
  };
  const double warm_ms = rounds(warm_ups).back();
  std::vector<double>& totals = replay().samples;
  if (totals.empty()) totals.resize(warm_ms > long_launch_ms ? fewest_samples : most_samples);
  const std::vector<double> samples = rounds(totals.size());
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += samples[i];
  return cudaSuccess;
}

}  // namespace

std::vector<double> replay_launches(const std::function<void()>& call) {
  replay().samples.clear();
  replay().active = true;
  call();
  replay().active = false;
  return replay().samples;
}

// The runner lists these in commands/bench/programs.hpp. The real functions are weak, since
// not every runtime has them all.
extern "C" {

[[gnu::weak]] decltype(cudaMalloc) __real_cudaMalloc;
[[gnu::weak]] decltype(cudaMallocAsync) __real_cudaMallocAsync;
[[gnu::weak]] decltype(cudaMallocPitch) __real_cudaMallocPitch;
[[gnu::weak]] decltype(cudaFree) __real_cudaFree;
[[gnu::weak]] decltype(cudaFreeAsync) __real_cudaFreeAsync;
[[gnu::weak]] decltype(cudaLaunchKernel) __real_cudaLaunchKernel;
[[gnu::weak]] decltype(cudaLaunchKernel) __real___cudaLaunchKernel;
[[gnu::weak]] decltype(cudaLaunchKernelExC) __real_cudaLaunchKernelExC;

cudaError_t __wrap_cudaMalloc(void** memory, std::size_t bytes) {
  return allocated(__real_cudaMalloc(memory, bytes), memory, bytes);
}

cudaError_t __wrap_cudaMallocAsync(void** memory, std::size_t bytes, cudaStream_t stream) {
  return allocated(__real_cudaMallocAsync(memory, bytes, stream), memory, bytes);
}

cudaError_t __wrap_cudaMallocPitch(void** memory, std::size_t* pitch, std::size_t width,
                                   std::size_t rows) {
  const cudaError_t error = __real_cudaMallocPitch(memory, pitch, width, rows);
  return allocated(error, memory, error == cudaSuccess ? *pitch * rows : 0);
}

cudaError_t __wrap_cudaFree(void* memory) {
  forget(memory);
  return __real_cudaFree(memory);
}

cudaError_t __wrap_cudaFreeAsync(void* memory, cudaStream_t stream) {
  forget(memory);
  return __real_cudaFreeAsync(memory, stream);
}

cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                    std::size_t shared_bytes, cudaStream_t stream) {
  return launched(stream, [&] {
    return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  });
}

// What <<<>>> calls from CUDA 13 on.
cudaError_t __wrap___cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      std::size_t shared_bytes, cudaStream_t stream) {
  return launched(stream, [&] {
    return __real___cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
  });
}

cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                       void** arguments) {
  return launched(config->stream,
                  [&] { return __real_cudaLaunchKernelExC(config, kernel, arguments); });
}
}

}  // namespace structlings::bench
