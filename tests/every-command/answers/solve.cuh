// What the answers in this folder share.
#pragma once

#include "kit/check.hpp"
#include "kit/device_buffer.hpp"
#include "task.hpp"

inline __device__ float force_of(const Spring& spring) {
  return spring.stiffness * (spring.rest_length - spring.length);
}

template <class Kernel>
std::vector<float> forces_by(Kernel kernel, const std::vector<Spring>& springs) {
  const int count = springs.size();
  if (count == 0) return {};
  const kit::DeviceBuffer<Spring> device(springs);
  kit::DeviceBuffer<float> forces(count);
  kernel<<<(count + 63) / 64, 64>>>(device.data(), forces.data(), count);
  CUDA_CHECK(cudaGetLastError());
  return forces.to_host();
}
