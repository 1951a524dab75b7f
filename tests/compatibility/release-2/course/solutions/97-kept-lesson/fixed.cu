#include "kit/check.hpp"
#include "task.hpp"

struct Job {
  const int* in;
  int* out;
  int count;
};

__global__ void double_values(Job job) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= job.count) return;
  const int value = job.in[i];
  job.out[i] = 2 * value;
}

std::vector<int> doubled(const std::vector<int>& values) {
  if (values.empty()) return {};
  const int count = static_cast<int>(values.size());
  const size_t bytes = sizeof(int) * count;
  int* in = nullptr;
  int* out = nullptr;
  CUDA_CHECK(cudaMalloc(&in, bytes));
  CUDA_CHECK(cudaMalloc(&out, bytes));
  CUDA_CHECK(cudaMemcpy(in, values.data(), bytes, cudaMemcpyHostToDevice));

  double_values<<<(count + 255) / 256, 256>>>({in, out, count});
  CUDA_CHECK(cudaGetLastError());

  std::vector<int> result(count);
  CUDA_CHECK(cudaMemcpy(result.data(), out, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(in));
  CUDA_CHECK(cudaFree(out));
  return result;
}
