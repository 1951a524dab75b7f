// Only the -G build names the array.
#include "solve.cuh"

__global__ void solve(const Spring* springs, float* forces, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) forces[i] = springs[i + 1].length;
}

std::vector<float> spring_forces(const std::vector<Spring>& springs) {
  return forces_by(solve, springs);
}
