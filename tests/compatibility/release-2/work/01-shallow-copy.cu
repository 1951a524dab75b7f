#include <climits>

#include "kit/check.hpp"
#include "task.hpp"

__global__ void dilate_pixels(Matrix image, Matrix mask, Matrix out) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= out.width || y >= out.height) return;

  int brightest = INT_MIN;
  for (int j = 0; j < mask.height; ++j) {
    for (int i = 0; i < mask.width; ++i) {
      const int pixel = (y + j) * image.width + x + i;
      const int cell = j * mask.width + i;
      const int sum = image.values[pixel] + mask.values[cell];
      brightest = max(brightest, sum);
    }
  }
  out.values[y * out.width + x] = brightest;
}

Matrix upload(const Matrix& host) {
  const size_t bytes = sizeof(int) * host.width * host.height;
  Matrix device{};
  CUDA_CHECK(cudaMalloc(&device.values, bytes));
  CUDA_CHECK(cudaMemcpy(device.values, host.values, bytes, cudaMemcpyHostToDevice));
  device = host;
  return device;
}

std::vector<int> dilate(const Matrix& image, const Matrix& mask) {
  Matrix out{};
  out.width = image.width - mask.width + 1;
  out.height = image.height - mask.height + 1;
  if (out.width <= 0 || out.height <= 0) return {};

  std::vector<int> result(out.width * out.height);
  const size_t bytes = sizeof(int) * result.size();
  CUDA_CHECK(cudaMalloc(&out.values, bytes));
  const Matrix device_image = upload(image);
  const Matrix device_mask = upload(mask);

  const dim3 block(32, 8);
  const dim3 grid((out.width + 31) / 32, (out.height + 7) / 8);
  dilate_pixels<<<grid, block>>>(device_image, device_mask, out);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpy(result.data(), out.values, bytes, cudaMemcpyDeviceToHost));

  CUDA_CHECK(cudaFree(device_image.values));
  CUDA_CHECK(cudaFree(device_mask.values));
  CUDA_CHECK(cudaFree(out.values));
  return result;
}
// my second try
