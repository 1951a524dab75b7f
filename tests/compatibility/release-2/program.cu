// Reads one member of each struct, and leaks its two arrays.
struct Plot {
  char kind;
  double water;
  float lime;
};

__global__ void copy_water(const Plot* plots, double* water) {
  water[threadIdx.x] = plots[threadIdx.x].water;
}

int main() {
  Plot* plots = nullptr;
  double* water = nullptr;
  cudaMalloc(&plots, 64 * sizeof(Plot));
  cudaMalloc(&water, 64 * sizeof(double));
  cudaMemset(plots, 0, 64 * sizeof(Plot));
  copy_water<<<1, 64>>>(plots, water);
  cudaDeviceSynchronize();
}
