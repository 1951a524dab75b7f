#include "kit/view.hpp"

#include "kernels.hpp"
#include "kit/device_buffer.hpp"
#include "simulated.hpp"

namespace {

static_assert(std::is_trivially_copyable_v<kit::View<int>>);
static_assert(std::is_trivially_copyable_v<kit::PitchedView<const int>>);
static_assert(std::is_convertible_v<kit::View<int>, kit::View<const int>>);
static_assert(!std::is_convertible_v<kit::View<const int>, kit::View<int>>);
static_assert(!std::is_convertible_v<kit::View<int>, kit::View<const float>>);
static_assert(std::is_convertible_v<kit::PitchedView<int>, kit::PitchedView<const int>>);
static_assert(!std::is_convertible_v<kit::PitchedView<const int>, kit::PitchedView<int>>);

TEST_CASE_METHOD(Simulated, "a view shows host memory to host code") {
  std::vector<int> values{1, 2, 3, 4, 5};
  const kit::View<int> all(values.data(), values.size());
  for (int& value : all.subview(1, 3)) value *= 10;
  CHECK(values == std::vector<int>{1, 20, 30, 40, 5});
  CHECK(all[4] == 5);
  CHECK(all.subview(5, 0).empty());
  CHECK(kit::View<int>().empty());
}

TEST_CASE_METHOD(Simulated, "a kernel writes only the subview that it is given") {
  kit::DeviceBuffer<int> values(std::vector<int>{1, 2, 3, 4, 5, 6});
  double_on_device(values.view().subview(0, 2), values.view().subview(3, 2));
  CHECK(values.to_host() == std::vector<int>{1, 2, 3, 2, 4, 6});
}

TEST_CASE_METHOD(Simulated, "a pitched view steps over the padding") {
  kit::DeviceBuffer<int> memory(std::vector<int>(10, -1));
  const kit::PitchedView<int> matrix(memory.data(), 2, 3, 5 * sizeof(int));
  number_on_device(matrix, matrix.rows());
  CHECK(memory.to_host() == std::vector<int>{0, 1, 2, -1, -1, 100, 101, 102, -1, -1});

  const kit::PitchedView<const int> read_only = matrix;
  kit::DeviceBuffer<int> sums(read_only.rows());
  sum_rows_on_device(read_only.data(), read_only.columns(), read_only.pitch_bytes(), sums.view());
  CHECK(sums.to_host() == std::vector<int>{3, 303});
}

TEST_CASE_METHOD(Simulated, "a pitched view agrees with cudaMallocPitch and cudaMemcpy2D") {
  constexpr std::size_t rows = 3;
  constexpr std::size_t columns = 37;
  constexpr std::size_t row_bytes = columns * sizeof(int);
  void* memory = nullptr;
  std::size_t pitch = 0;
  CUDA_CHECK(cudaMallocPitch(&memory, &pitch, row_bytes, rows));
  REQUIRE(pitch > row_bytes);
  number_on_device({static_cast<int*>(memory), rows, columns, pitch}, rows);

  std::vector<int> host(rows * columns);
  CUDA_CHECK(
      cudaMemcpy2D(host.data(), row_bytes, memory, pitch, row_bytes, rows, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaFree(memory));
  std::vector<int> expected(host.size());
  for (std::size_t i = 0; i < host.size(); ++i) expected[i] = 100 * (i / columns) + i % columns;
  CHECK(host == expected);
}

}  // namespace
