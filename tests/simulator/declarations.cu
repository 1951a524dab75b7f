// Structs that are awkward to declare in another layout. Each kernel gives one of them advice.
// clang-format off
#include <cuda_fp16.h>

#include <array>
#include <cuda/std/tuple>

#include "scenarios/scenario.hpp"

namespace scene {
enum struct Finish : short { matte, mirror };
struct Ball { char kind; double radius; Finish finish; const Ball* next; float key; };
}
struct Flags { unsigned low : 3, high : 5; float key; unsigned : 2; bool last : 1; double rest[3]; };
struct Variant { union { int whole; float real; }; struct { short a, b; } pair; union { char c; double d; } either; float key; };
struct Base { int id; float3 position; };
struct Clash : Base { int id; float position_x, padding, key; };
struct Wrapped { cuda::std::tuple<float2, float2> both; std::array<float, 6> list; __half small; float key; };
struct Pointers { float (*function)(int); float (*row)[4]; const volatile int* flag; float key; const int fixed; };
template <class T, int size> struct Table { T cells[size][2]; float2 corners[3]; float key; };
typedef struct { float key, a, b, c, d, e, f, g; } Plain;
// Nested types, which a new struct must define again or is not allowed to name.
struct Order { enum class Side : char { buy }; struct Leg { short a; char b; }; Side side; double price; Leg legs[2]; double amount; char venue; double fee; char last; float key; };
class Secret {
  enum Kind : short { one };
  enum Listed : short { five };
  struct Inner { enum Deep { two } deep; Inner* next; };
  union Either { int whole; float real; };
  Inner* first; Kind kind; Inner inner[2]; Either either; std::array<Listed, 2> kinds; void (*call)(Kind);
 public:
  enum Open : char { three } open;
  float key;
};
struct Holder { Secret secret; float key; };
struct Guarded { protected: enum class Mode { on }; public: Mode mode; double weight; float key; };
template <class T> struct Link { enum Tag { four }; char first; T value; Tag tag; Link* next; char last; Link* previous; float key; };

template <class T> __global__ void touch(T* all) { all[threadIdx.x].key += 1; }
template <class T> __global__ void copy(const T* in, T* out) { out[threadIdx.x] = in[threadIdx.x]; }
template <class T> __global__ void stage(float* out, int rounds) {
  __shared__ __align__(16) struct Slot { char first; T value; char rest[128 - sizeof(T) - alignof(T)]; } slots[32];
  volatile float& key = slots[threadIdx.x].value.key;
  for (int round = 0; round < rounds; ++round) key = round;
  out[threadIdx.x] = key;
}
struct Complex { float re, im; };
struct Tiles { int size; struct { float cells[32][32]; } inner; };
__global__ void turn(float* out) {
  __shared__ Complex numbers[32][32];
  __shared__ Tiles tiles;
  const int x = threadIdx.x % 32, y = threadIdx.x / 32;
  numbers[y][x].re = tiles.inner.cells[y][x] = x;
  __syncthreads();
  out[threadIdx.x] = numbers[x][y].re + tiles.inner.cells[x][y];
}
struct Matrix { float cell[16]; };
__global__ void scale(Matrix* all) { Matrix own = all[threadIdx.x]; for (float& cell : own.cell) cell *= 2; all[threadIdx.x] = own; }

template <class T> T* zeroed() {
  T* memory = nullptr;
  cudaMalloc(&memory, 256 * sizeof(T));
  cudaMemset(memory, 0, 256 * sizeof(T));
  return memory;
}
template <class... T> void touch_each() { (touch<<<1, 256>>>(zeroed<T>()), ...); }
template <class... T> void copy_each() { (copy<<<1, 256>>>(zeroed<T>(), zeroed<T>()), ...); }
template <class... T> void stage_each() { (stage<T><<<1, 32>>>(zeroed<float>(), 100), ...); }

SCENARIO(every_struct) {
  touch_each<scene::Ball, Flags, Variant, Clash, Wrapped, Pointers, Table<double, 3>, Plain>();
  touch_each<Holder, Guarded>();
  copy_each<Order, Secret, Link<double>>();
  turn<<<1, 1024>>>(reinterpret_cast<float*>(zeroed<float4>()));
  stage_each<Secret, Flags, Variant, Clash, Table<double, 3>>();
  scale<<<1, 256>>>(zeroed<Matrix>());
}
