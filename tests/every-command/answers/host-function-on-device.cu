// Only nvcc's warning and the -G build show the call.
#include "solve.cuh"

float on_host(float force) { return force; }

template <class T>
__host__ __device__ T passed_on(T force) {
  return on_host(force);
}

__global__ void solve(const Spring* springs, float* forces, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) forces[i] = passed_on(force_of(springs[i]));
}

std::vector<float> spring_forces(const std::vector<Spring>& springs) {
  return forces_by(solve, springs);
}
