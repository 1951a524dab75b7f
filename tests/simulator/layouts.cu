// Programs as they are, and as `layout` would have them. Each is chosen by its name.
// clang-format off
#include "scenarios/scenario.hpp"

constexpr int count = 2048;

template <class T>
T* zeroed(int size = count) {
  T* memory = nullptr;
  cudaMalloc(&memory, size * sizeof(T));
  cudaMemset(memory, 0, size * sizeof(T));
  return memory;
}
#define RUN(name, kernel, ...) \
  SCENARIO(name) { kernel<<<count / 128, 128>>>(__VA_ARGS__); }
__device__ int self() { return blockIdx.x * blockDim.x + threadIdx.x; }

struct Cell { float water, lime, sand, clay, heat; };
__global__ void one(Cell* cells) { cells[self()].lime += 1; }
__global__ void one(float* lime) { lime[self()] += 1; }
RUN(one_member, one, zeroed<Cell>())
RUN(one_member_rewritten, one, zeroed<float>())

__global__ void stencil(const Cell* cells, float* out) {
  const int i = self() + 1;
  if (i < count - 1) out[i] = cells[i - 1].heat + cells[i + 1].heat + cells[i].water;
}
__global__ void stencil(const float* heat, const float* water, float* out) {
  const int i = self() + 1;
  if (i < count - 1) out[i] = heat[i - 1] + heat[i + 1] + water[i];
}
RUN(neighbours, stencil, zeroed<Cell>(), zeroed<float>())
RUN(neighbours_rewritten, stencil, zeroed<float>(), zeroed<float>(), zeroed<float>())

struct Point { float x, y, z; };
struct Named { int id; };
struct Body : Named { Point position; double mass; char kind; };
__global__ void weigh(Body* bodies) { bodies[self()].position.y += bodies[self()].mass; }
__global__ void weigh(float* y, const double* mass) { y[self()] += mass[self()]; }
RUN(nested, weigh, zeroed<Body>())
RUN(nested_rewritten, weigh, zeroed<float>(), zeroed<double>())

struct alignas(16) Wide { float a, b, c, d, e, f, g, h; };
__global__ void pair(const Wide* in, float* out) { const Wide wide = in[self()]; out[self()] = wide.a + wide.b; }
__global__ void pair(const float* a, const float* b, float* out) { out[self()] = a[self()] + b[self()]; }
RUN(vector_load, pair, zeroed<Wide>(), zeroed<float>())
RUN(vector_load_rewritten, pair, zeroed<float>(), zeroed<float>(), zeroed<float>())

struct Field { int size; Cell* cells; };
struct Columns { int size; float* sand; };
__global__ void sift(const Field* field) { field->cells[self()].sand = self(); }
__global__ void sift(const Columns* field) { field->sand[self()] = self(); }
SCENARIO(behind_a_pointer) { sift<<<count / 128, 128>>>(Buffer<Field>({{count, zeroed<Cell>()}, {}})); }
SCENARIO(behind_a_pointer_rewritten) { sift<<<count / 128, 128>>>(Buffer<Columns>({{count, zeroed<float>()}, {}})); }

struct Loose { char side; double price; char state; int quantity; short venue; };
struct Tight { double price; int quantity; short venue; char side, state; };
template <class Order>
__global__ void settle(Order* orders) {
  Order& order = orders[self()];
  order.price += order.quantity * order.side + order.venue + order.state;
}
RUN(holes, settle, zeroed<Loose>())
RUN(holes_rewritten, settle, zeroed<Tight>())

struct Gappy { bool on; float x; bool seen; float y; bool hit; };
struct Snug { float x, y; bool on, seen, hit; };
template <class Dot>
__global__ void mark(Dot* dots) { dots[self()].hit = dots[self()].x > dots[self()].y; }
RUN(small_holes, mark, zeroed<Gappy>())
RUN(small_holes_rewritten, mark, zeroed<Snug>())

template <int row>
__global__ void turn(float* out) {
  __shared__ float tile[32][row];
  for (int y = threadIdx.x / 32; y < 32; y += 4) tile[y][threadIdx.x % 32] = y;
  __syncthreads();
  float sum = 0;
  for (int y = threadIdx.x / 32; y < 32; y += 4) sum += tile[threadIdx.x % 32][y];
  out[self()] = sum;
}
RUN(tile, turn<32>, zeroed<float>())
RUN(tile_rewritten, turn<33>, zeroed<float>())

__global__ void read_both(float* out) {
  __shared__ float by_row[32][32], by_column[32][32];
  for (int y = threadIdx.x / 32; y < 32; y += 4) by_row[y][threadIdx.x % 32] = by_column[y][threadIdx.x % 32] = y;
  __syncthreads();
  for (int y = threadIdx.x / 32; y < 32; y += 4) out[self()] += by_row[31 - y][threadIdx.x % 32] + by_column[threadIdx.x % 32][y];
}
RUN(two_tiles, read_both, zeroed<float>())

template <int row>
__global__ void turn_member(float* out) {
  __shared__ struct { float scale, tile[32][row]; } state;
  for (int y = threadIdx.x / 32; y < 32; y += 4) state.tile[y][threadIdx.x % 32] = y;
  __syncthreads();
  for (int y = threadIdx.x / 32; y < 32; y += 4) out[self()] += state.tile[threadIdx.x % 32][y];
}
RUN(tile_in_a_struct, turn_member<32>, zeroed<float>())
RUN(tile_in_a_struct_rewritten, turn_member<33>, zeroed<float>())

struct alignas(8) Complex { float x, y; };
template <int row, int tiles, class Item = float2>
__global__ void turn_pairs(float* out) {
  __shared__ Item tile[32 * tiles][row];
  for (int y = threadIdx.x / 32; y < 32; y += 4) tile[y][threadIdx.x % 32] = {1, float(y)};
  __syncthreads();
  float sum = 0;
  for (int y = threadIdx.x / 32; y < 32; y += 4) sum += tile[threadIdx.x % 32][y].x * tile[threadIdx.x % 32][y].y;
  out[self()] = sum;
}
RUN(tile_of_pairs, (turn_pairs<32, 1>), zeroed<float>())
RUN(tile_of_pairs_rewritten, (turn_pairs<33, 1>), zeroed<float>())
RUN(no_room_to_pad, (turn_pairs<32, 6>), zeroed<float>())
RUN(tile_of_structs, (turn_pairs<32, 1, Complex>), zeroed<float>())
RUN(tile_of_structs_rewritten, (turn_pairs<33, 1, Complex>), zeroed<float>())
RUN(no_room_to_pad_structs, (turn_pairs<32, 6, Complex>), zeroed<float>())

template <class T, int size>
struct Slot { T values[size]; };
template <class T, int size>
__global__ void park(T* out, int which) {
  __shared__ Slot<T, size> slots[128];
  T sum = 0;
  for (int round = 0; round < 16; ++round) {
    slots[threadIdx.x].values[which] = threadIdx.x + round;
    __syncthreads();
    sum += slots[127 - threadIdx.x].values[which];
    __syncthreads();
  }
  out[self()] = sum;
}
RUN(slots, (park<float, 8>), zeroed<float>(), 3)
RUN(slots_rewritten, (park<float, 9>), zeroed<float>(), 3)
RUN(doubles, (park<double, 4>), zeroed<double>(), 1)
RUN(doubles_rewritten, (park<double, 5>), zeroed<double>(), 1)

struct Row { int samples[64]; };
__global__ void total(const Row* rows, int* out) { int sum = 0; for (int k = 0; k < 64; ++k) sum += rows[self()].samples[k]; out[self()] = sum; }
__global__ void total(const int* samples, int* out) { int sum = 0; for (int k = 0; k < 64; ++k) sum += samples[k * count + self()]; out[self()] = sum; }
RUN(array_member, total, zeroed<Row>(), zeroed<int>())
RUN(array_member_rewritten, total, zeroed<int>(64 * count), zeroed<int>())

// A warp for each struct reads its array in order, so interleaving would be wrong.
struct Track { int samples[32]; char notes[384]; float gain; };
__global__ void play(Track* tracks) { tracks[self() / 32].samples[self() % 32] += 1; }
RUN(warp_for_each, play, zeroed<Track>(count / 32))

template <int alignment> struct alignas(alignment) Bands { float band[16]; };
template <class T> __global__ void copy_and_double(T* all) { T own = all[self()]; for (float& band : own.band) band *= 2; all[self()] = own; }
RUN(copied, copy_and_double, zeroed<Bands<4>>())
RUN(copied_rewritten, copy_and_double, zeroed<Bands<16>>())
template <int alignment> struct alignas(alignment) Ray { float x, y, z, near, u, v, w, far; };
template <class T> __global__ void aim(T* rays) { T& ray = rays[self()]; ray.x = 1; ray.y = 2; ray.z = 3; ray.near = 4; ray.u = 5; ray.v = 6; ray.far = 7; }
RUN(by_name, aim, zeroed<Ray<4>>())
RUN(by_name_rewritten, aim, zeroed<Ray<16>>())
// nvcc does not merge these, whatever the alignment.
template <class T> __global__ void count_up(T* all) { for (int k = 0; k < 16; ++k) all[self()].band[k] = k; }
RUN(by_index, count_up, zeroed<Bands<4>>())
RUN(by_index_rewritten, count_up, zeroed<Bands<16>>())

// Kernels for any number of cells.
__global__ void bounded(Cell* cells, int size) { if (self() < size) cells[self()].lime += 1; }
__global__ void strided(Cell* cells, int size) { for (int i = self(); i < size; i += gridDim.x * blockDim.x) cells[i].lime += 1; }
SCENARIO(idle_warps) { bounded<<<512, 128>>>(zeroed<Cell>(250), 250); }
RUN(room_to_spare, bounded, reinterpret_cast<Cell*>(zeroed<char>(1 << 16)), count)
struct Header { int size, kind, spare; };
__global__ void unpack(Header* header) { reinterpret_cast<float*>(header + 1)[self()] = header->size; }
RUN(header_and_data, unpack, reinterpret_cast<Header*>(zeroed<char>(1 << 16)))
struct Planes { float near[count], far[count]; };
__global__ void clear(Planes* planes) { planes->near[self() + blockIdx.y * count] = 0; }
SCENARIO(one_large_struct) { clear<<<dim3(count / 128, 2), 128>>>(zeroed<Planes>(1)); }
SCENARIO(short_loop) { strided<<<16, 128>>>(zeroed<Cell>(256), 256); }
SCENARIO(long_loop) { strided<<<16, 128>>>(zeroed<Cell>(16 * count), 16 * count); }
SCENARIO(two_kernels) { Cell* cells = zeroed<Cell>(); bounded<<<count / 128, 128>>>(cells, count); one<<<count / 128, 128>>>(zeroed<float>()); }

// Atomics that gain, because few of them wait for each other.
__global__ void add_by_warp(const Cell* cells, float* sums) { const float lime = cells[self()].lime; if (lime >= 0 && self() % 8 == 0) atomicAdd(sums + self() / 32, lime); }
RUN(own_sums, add_by_warp, zeroed<Cell>(), zeroed<float>(count / 32))
__global__ void add_side_by_side(const Cell* cells, float* sums) { if (cells[self()].lime >= 0 && self() % 512 < 8) atomicAdd(sums + threadIdx.x, 1); }
RUN(sums_in_one_sector, add_side_by_side, zeroed<Cell>(), zeroed<float>(8))

// Lanes that skip cells, which their own block uses or a later one does.
__global__ void in_fours(const Cell* cells, float* out) { float sum = 0; for (int k = 0; k < 4; ++k) sum += cells[4 * self() + k].lime; out[self()] = sum; }
RUN(chunks, in_fours, zeroed<Cell>(4 * count), zeroed<float>())
__global__ void in_steps(const Cell* cells, float* out, int step) { const Cell& cell = cells[self() * step % count]; out[self()] = cell.lime + cell.heat + cell.sand; }
RUN(short_steps, in_steps, zeroed<Cell>(), zeroed<float>(), 7)
RUN(steps_that_wrap, in_steps, zeroed<Cell>(), zeroed<float>(), count - 137)
__global__ void nearby(const Cell* cells, float* out, unsigned size) { out[self()] = cells[(self() + (self() * self() * 2654435761U >> 24) - 128) % size].lime; }
RUN(neighbours_that_wrap, nearby, zeroed<Cell>(), zeroed<float>(), count)
SCENARIO(more_neighbours_that_wrap) { nearby<<<count / 8, 128>>>(zeroed<Cell>(16 * count), zeroed<float>(16 * count), 16 * count); }

// These gain nothing.
__global__ void compute_after(const Cell* cells, float* out) { float x = cells[self()].lime; for (int k = 0; k < 400; ++k) x = x * 0.9f + 1; if (x < 0) *out = x; }
RUN(much_arithmetic, compute_after, zeroed<Cell>(), zeroed<float>())
__global__ void add_up(const Cell* cells, float* sum) { atomicAdd(sum, cells[self()].lime); }
RUN(one_sum, add_up, zeroed<Cell>(), zeroed<float>(1))
__global__ void add_up(const Cell* cells, float* sum, int size) { if (self() < size) atomicAdd(sum, cells[self()].lime); }
SCENARIO(one_sum_in_idle_grid) { add_up<<<64, 128>>>(zeroed<Cell>(256), zeroed<float>(1), 256); }
__global__ void beside(const Cell* cells, float* planes) { const float lime = cells[self()].lime; for (int k = 0; k < 32; ++k) planes[k * count + self()] += lime; }
RUN(other_traffic, beside, zeroed<Cell>(), zeroed<float>(32 * count))
RUN(permutation, in_steps, zeroed<Cell>(), zeroed<float>(), 97)
__global__ void gather_all(const Cell* cells, float* out, unsigned size) {
  for (unsigned i = self(); i < size; i += gridDim.x * blockDim.x) {
    const unsigned mixed = (i + 1) * 2654435761U;
    const Cell& cell = cells[(mixed ^ mixed >> 13) * 40503U / 7 % size];
    out[i] = cell.water + cell.lime + cell.sand + cell.clay + cell.heat;
  }
}
SCENARIO(gather_in_a_large_grid) {
  Cell* cells = zeroed<Cell>();
  one<<<count / 128, 128>>>(cells);
  gather_all<<<256, 128>>>(cells, zeroed<float>(), count);
}
struct Packet { int size; float data[]; };
__global__ void fill(Packet* packet) { packet->data[self()] = packet->size; }
RUN(flexible_member, fill, zeroed<Packet>(count + 1))
struct Pair { float a, b; };
__global__ void product(const Pair* pairs, float* out) { out[self()] = pairs[self()].a * pairs[self()].b; }
RUN(both_of_two, product, zeroed<Pair>(), zeroed<float>())
__global__ void first_of(float4* all) { all[self()].x += 1; }
RUN(library_type, first_of, zeroed<float4>())
RUN(odd_stride, (park<float, 5>), zeroed<float>(), 3)
struct alignas(16) Quad { float x, y, z, w; };
__global__ void swap_halves(Quad* quads) { const Quad q = quads[self()]; quads[self()] = {q.z, q.w, q.x, q.y}; }
RUN(whole_vectors, swap_halves, zeroed<Quad>())
__global__ void gather(const Cell* cells, float* out, unsigned size) {
  const unsigned mixed = (self() + 1) * 2654435761U;
  out[self()] = cells[(mixed ^ mixed >> 13) * 40503U / 7 % size].lime;
}
RUN(random_gather, gather, zeroed<Cell>(), zeroed<float>(), count)
__global__ void gather_in_threes(const Cell* cells, float* out, unsigned size) {
  if (cells[self()].lime < 0 || threadIdx.x % 32 >= 3) return;
  for (unsigned k = 0; k < 3; ++k) {
    const unsigned mixed = (self() * 32 + k + 1) * 2654435761U;
    const Cell& cell = cells[(mixed ^ mixed >> 13) * 40503U / 7 & (size - 1)];
    out[self()] += cell.lime + cell.sand;
  }
}
RUN(gather_by_few_lanes, gather_in_threes, zeroed<Cell>(), zeroed<float>(), count)
SCENARIO(short_gather) { gather<<<1, 128>>>(zeroed<Cell>(128), zeroed<float>(), 128); }
RUN(gather_from_few, gather, zeroed<Cell>(), zeroed<float>(), 48)
__global__ void broadcast(const Cell* cells, float* out) { out[self()] = cells[blockIdx.x].lime; }
RUN(one_for_all, broadcast, zeroed<Cell>(), zeroed<float>())

struct Link { Link* next; int value; };
__global__ void tie(Link* links) { links[self()] = {links + (self() + 1) % count, 1}; }
__global__ void walk(const Link* link, int* out) { *out = link->next->next->value; }
SCENARIO(ring) {
  Link* links = zeroed<Link>();
  tie<<<count / 128, 128>>>(links);
  walk<<<1, 1>>>(links, zeroed<int>());
}

#define TEN(each, name) each(name##0) each(name##1) each(name##2) each(name##3) each(name##4) \
  each(name##5) each(name##6) each(name##7) each(name##8) each(name##9)
#define MEMBER(name) int name;
#define TENS(name) MEMBER(name##0) MEMBER(name##1) MEMBER(name##2) MEMBER(name##3) MEMBER(name##4) \
  MEMBER(name##5) MEMBER(name##6) MEMBER(name##7) MEMBER(name##8) MEMBER(name##9)
#define HUNDREDS(name) TEN(TENS, name)
#define THOUSANDS(name) HUNDREDS(name##0) HUNDREDS(name##1) HUNDREDS(name##2) HUNDREDS(name##3) HUNDREDS(name##4) \
  HUNDREDS(name##5) HUNDREDS(name##6) HUNDREDS(name##7) HUNDREDS(name##8) HUNDREDS(name##9)
struct Vast {
  THOUSANDS(a) THOUSANDS(b) THOUSANDS(c) THOUSANDS(d) THOUSANDS(e)
  THOUSANDS(f) THOUSANDS(g) THOUSANDS(h) THOUSANDS(i) THOUSANDS(j)
};
__global__ void last(Vast* vast) { vast->j999 = 1; }
SCENARIO(vast) { last<<<1, 1>>>(zeroed<Vast>(1)); }
