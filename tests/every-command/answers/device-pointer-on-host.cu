// The host's stand-in for the variable must lie on pages of its own.
#include "solve.cuh"

__device__ float scale;

__global__ void solve(const Spring* springs, float* forces, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) forces[i] = scale * force_of(springs[i]);
}

std::vector<float> spring_forces(const std::vector<Spring>& springs) {
  scale = 1;
  return forces_by(solve, springs);
}
