#pragma once

// A pair is one job in two layouts. Its program takes: NAME [RECORDS [before|after [time]]].
// With `time` it prints the median of 13 launches in milliseconds. With no arguments it lists the
// pairs, each with its change.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

constexpr unsigned threads = 256;
inline unsigned count = 4096;
inline bool is_timed = false;

struct Grid {
  Grid(dim3 blocks, dim3 block = threads) : blocks(blocks), block(block) {}
  Grid(unsigned blocks) : Grid(dim3(blocks)) {}
  dim3 blocks, block;
};

struct Pair {
  const char* change;
  void (*before)();
  void (*after)();
};
inline std::map<std::string, Pair> pairs;

__device__ inline unsigned self() { return blockIdx.x * blockDim.x + threadIdx.x; }
__host__ __device__ inline unsigned mixed(unsigned value) {
  value = (value ^ value >> 16) * 0x7feb352dU;
  value = (value ^ value >> 15) * 0x846ca68bU;
  return value ^ value >> 16;
}

/// It lasts until the device is reset.
template <class T>
T* zeroed(size_t size = count) {
  T* memory = nullptr;
  cudaMalloc(&memory, size * sizeof(T));
  cudaMemset(memory, 0, size * sizeof(T));
  return memory;
}

/// An array whose element i is `make(i)`.
template <class T, class Make>
T* filled(size_t size, Make make) {
  std::vector<T> host(size);
  for (size_t i = 0; i < size; ++i) host[i] = make(i);
  T* memory = zeroed<T>(size);
  cudaMemcpy(memory, host.data(), size * sizeof(T), cudaMemcpyHostToDevice);
  return memory;
}

template <class... Parameters, class... Arguments>
void launch(Grid grid, void (*kernel)(Parameters...), Arguments... arguments) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  std::vector<float> times(is_timed ? 13 : 1);
  for (float& time : times) {
    cudaEventRecord(start);
    kernel<<<grid.blocks, grid.block>>>(arguments...);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&time, start, stop);
  }
  std::sort(times.begin(), times.end());
  if (is_timed) std::printf("%.4f\n", times[times.size() / 2]);
}

inline int run_pair(int argc, char** argv) {
  if (argc == 1) {
    for (const auto& [name, pair] : pairs) std::printf("%s\t%s\n", name.c_str(), pair.change);
    return 0;
  }
  if (argc > 2) count = std::atoi(argv[2]);
  is_timed = argc > 4;
  const Pair& pair = pairs.at(argv[1]);
  (argc > 3 && std::string(argv[3]) == "after" ? pair.after : pair.before)();
  const cudaError_t error = cudaDeviceSynchronize();
  return cudaGetLastError() != cudaSuccess || error != cudaSuccess ||
         cudaDeviceReset() != cudaSuccess;
}
