// Only a stand-in for malloc knows how large the vector is.
#include "solve.cuh"

__global__ void solve(const Spring* springs, float* forces, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) forces[i] = force_of(springs[i]);
}

std::vector<float> spring_forces(const std::vector<Spring>& springs) {
  const std::vector<Spring> two(2);
  kit::DeviceBuffer<Spring> three(3);
  cudaMemcpy(three.data(), two.data(), 3 * sizeof(Spring), cudaMemcpyHostToDevice);
  return forces_by(solve, springs);
}
