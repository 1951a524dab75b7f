// Only the -G build tells this from an early return.
#include "solve.cuh"

__global__ void solve(const Spring* springs, float* forces, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  __shared__ volatile float tile[64];
  float force = 0;
  if (i < count) {
    tile[threadIdx.x] = force_of(springs[i]);
    // The threads past the end skip this, and go on to their store.
    __syncthreads();
    force = forces[i] = tile[threadIdx.x];
  }
  tile[threadIdx.x] = force;
}

std::vector<float> spring_forces(const std::vector<Spring>& springs) {
  return forces_by(solve, springs);
}
