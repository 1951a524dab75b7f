// Kernels like those of real programs, each before and after one change of layout. They vary the
// members' types, the arithmetic, atomics, shared memory, reuse and the other traffic.
// The number of records must be a multiple of 1,024.
// clang-format off

#include "shorthand.cuh"

#define BODY(m) m(float, x) m(float, y) m(float, z) m(float, u) m(float, v) m(float, w) m(float, mass)
RECORD(Body, BODY)
#define OPTION(m) m(float, price) m(float, strike) m(float, rate) m(float, dividend) m(float, volatility) m(float, years) m(int, kind) m(float, paid) m(float, value)
RECORD(Option, OPTION)
#define ATOM(m) m(double, x) m(double, y) m(double, z) m(double, charge) m(int, species) m(int, cell)
RECORD(Atom, ATOM)
#define PIXEL(m) m(unsigned char, red) m(unsigned char, green) m(unsigned char, blue)
RECORD(Pixel, PIXEL)
#define SAMPLE(m) m(long long, time) m(short, left) m(short, right) m(float, gain)
RECORD(Sample, SAMPLE)
#define POINT(m) m(float, weight) m(float*, coordinates) m(long long, centre) m(float, cost)
RECORD(Point, POINT)

// Types of members.
KERNEL drift(Records a) { const unsigned i = self(); a[i].x += a[i].u; a[i].y += a[i].v; a[i].z += a[i].w; }
SPLIT(drift, Body)
KERNEL charge(Records a) { a[self()].charge *= 0.5; }
SPLIT(charge, Atom)
KERNEL bin(Records a) { const unsigned i = self(); a[i].cell = int(a[i].x) + 64 * int(a[i].y) + 4096 * int(a[i].z); }
SPLIT(bin, Atom)
KERNEL grey(Records a, unsigned char* out) { const unsigned i = self(); out[i] = (a[i].red + 2 * a[i].green + a[i].blue) / 4; }
SPLIT(grey, Pixel, zeroed<unsigned char>())
KERNEL mono(Records a) { const unsigned i = self(); a[i].left = (a[i].left + a[i].right) / 2; }
SPLIT(mono, Sample)
KERNEL stamp(Records a) { a[self()].time = self(); }
SPLIT(stamp, Sample)

// Arithmetic.
KERNEL black_scholes(Records a, float* out) {
  const unsigned i = self();
  const float years = a[i].years + 1, spread = (a[i].volatility + 0.2f) * sqrtf(years);
  const float d = (logf((a[i].price + 2) / (a[i].strike + 1)) + (a[i].rate - a[i].dividend) * years) / spread + spread / 2;
  const float sign = a[i].kind == 0 ? 1 : -1;
  out[i] = a[i].price * normcdff(sign * d) - a[i].strike * expf(-a[i].rate * years) * normcdff(sign * (d - spread));
}
SPLIT(black_scholes, Option, zeroed<float>())
KERNEL normalise(Records a, double* out) { const unsigned i = self(); out[i] = 1 / sqrt(a[i].x * a[i].x + a[i].y * a[i].y + 1); }
SPLIT(normalise, Atom, zeroed<double>())
KERNEL hash(Records a, unsigned* out) { unsigned value = a[self()].kind + self(); for (int k = 0; k < 24; ++k) value = mixed(value + k); out[self()] = value; }
SPLIT(hash, Option, zeroed<unsigned>())
KERNEL iterate(Records a) { double x = a[self()].x; for (int k = 0; k < 300; ++k) x = x * x + 0.2; a[self()].x = x; }
SPLIT(iterate, Atom)
KERNEL wave(Records a, float* out) { float sum = a[self()].x; for (int k = 0; k < 16; ++k) sum += __sinf(sum + k); out[self()] = sum; }
SPLIT(wave, Body, zeroed<float>())

// Atomics.
KERNEL one_counter(Records a, int* total) { if (a[self()].mass >= 0) atomicAdd(total, 1); }
SPLIT(one_counter, Body, zeroed<int>(1))
KERNEL histogram(Records a, int* bins) { atomicAdd(bins + mixed(a[self()].species + self()) % 256, 1); }
SPLIT(histogram, Atom, zeroed<int>(256))
KERNEL own_atomic(Records a) { atomicAdd(&a[self()].mass, 1.0f); }
SPLIT(own_atomic, Body)
KERNEL block_histogram(Records a, int* bins) {
  __shared__ int own[32];
  if (threadIdx.x < 32) own[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(own + mixed(a[self()].kind + self()) % 32, 1);
  __syncthreads();
  if (threadIdx.x < 32) bins[blockIdx.x * 32 + threadIdx.x] = own[threadIdx.x];
}
SPLIT(block_histogram, Option, zeroed<int>())

// Reuse.
KERNEL stencil(Records a, float* out) {
  const unsigned i = self(), row = 128;
  if (i >= row && i + row < gridDim.x * blockDim.x) out[i] = a[i - row].x + a[i - 1].x + a[i].x + a[i + 1].x + a[i + row].x;
}
SPLIT(stencil, Body, zeroed<float>())
KERNEL window(Records a, double* out) { double sum = 0; for (unsigned k = 0; k < 16; ++k) sum += a[self() ^ k].charge * k; out[self()] = sum; }
SPLIT(window, Atom, zeroed<double>())
KERNEL all_pairs(Records a, float* out) {
  const float x = a[self()].x, y = a[self()].y;
  float pull = 0;
  for (unsigned j = blockIdx.x * threads; j < blockIdx.x * threads + 64; ++j)
    pull += a[j].mass * rsqrtf((a[j].x - x) * (a[j].x - x) + (a[j].y - y) * (a[j].y - y) + 1);
  out[self()] = pull;
}
SPLIT(all_pairs, Body, zeroed<float>())
KERNEL scan_grid(Records a, unsigned size) { for (unsigned i = self(); i < size; i += gridDim.x * blockDim.x) a[i].value += 1; }
PAIR(scan_grid, "separate-arrays", launch(1056, scan_grid<Option*>, zeroed<Option>(), count), launch(1056, scan_grid<OptionArrays>, OptionArrays(), count))

// Other traffic, and other patterns.
KERNEL gain(Records a, const float* planes, float* out, unsigned size) {
  const unsigned i = self();
  float distance = 0;
  for (size_t k = 0; k < 32; ++k) distance += planes[k * size + i] * planes[k * size + i];
  out[i] = distance * a[i].weight - a[i].cost + a[i].centre;
}
SPLIT(gain, Point, zeroed<float>(32 * size_t{count}), zeroed<float>(), count)
KERNEL blend(Records a, const float4* colours, float4* out) { float4 c = colours[self()]; c.x *= a[self()].mass; out[self()] = c; }
SPLIT(blend, Body, zeroed<float4>(), zeroed<float4>())
KERNEL look_up(Records a, const float* table, float* out) { out[self()] = table[mixed(a[self()].kind + self()) % 64]; }
SPLIT(look_up, Option, zeroed<float>(64), zeroed<float>())
KERNEL partner(Records a, float* out, unsigned size) { out[self()] = a[self()].x - a[mixed(self()) % size].x * a[mixed(self()) % size].y; }
SPLIT(partner, Body, zeroed<float>(), count)
KERNEL some(Records a) { if (mixed(self()) % 8 == 0) a[self()].value += a[self()].paid; }
SPLIT(some, Option)

// Lanes that skip elements. Their own thread takes the others, or a nearby warp, or a distant one.
KERNEL chunks(Records a, float* out) { float sum = 0; for (unsigned k = 0; k < 4; ++k) sum += a[4 * self() + k].mass; out[self()] = sum; }
PAIR(chunks, "separate-arrays", launch(count / 1024, chunks<Body*>, zeroed<Body>(), zeroed<float>()), launch(count / 1024, chunks<BodyArrays>, BodyArrays(), zeroed<float>()))
KERNEL columns(Records a, float* out) { const unsigned i = self() / 128 * 128 + self() % 32 * 4 + self() / 32 % 4; out[self()] = a[i].x * a[i].y; }
SPLIT(columns, Body, zeroed<float>())
KERNEL third(Records a, float* out, unsigned size) { out[self()] = a[self() * 3 % size].x; }
SPLIT(third, Body, zeroed<float>(), count)
KERNEL seventh(Records a, float* out, unsigned size) { const unsigned i = self() * 7 % size; out[self()] = a[i].x + a[i].y + a[i].z; }
SPLIT(seventh, Body, zeroed<float>(), count)
KERNEL permuted(Records a, float* out, unsigned size) { const unsigned i = self() * 7919 % size; out[self()] = a[i].x + a[i].y; }
SPLIT(permuted, Body, zeroed<float>(), count)

// Shared memory.
KERNEL reduce(Records a, float* out) {
  __shared__ float sums[threads];
  sums[threadIdx.x] = a[self()].mass;
  for (unsigned half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}
SPLIT(reduce, Body, zeroed<float>())
template <int row> __global__ void transpose(const float* in, float* out) {
  __shared__ float tile[32][row];
  const unsigned x = threadIdx.x % 32, first = blockIdx.x * 1024;
  for (unsigned y = threadIdx.x / 32; y < 32; y += 8) tile[y][x] = in[first + 32 * y + x];
  __syncthreads();
  for (unsigned y = threadIdx.x / 32; y < 32; y += 8) out[first + 32 * y + x] = tile[x][y];
}
PAIR(transpose, "pad", launch(count / 1024, transpose<32>, zeroed<float>(), zeroed<float>()), launch(count / 1024, transpose<33>, zeroed<float>(), zeroed<float>()))
template <int words> struct Stack { int item[words]; };
template <int words, int steps> __global__ void shuffle(int* out, unsigned pick) {
  __shared__ Stack<words> stacks[threads];
  Stack<words>& own = stacks[threadIdx.x];
  for (int k = 0; k < 16; ++k) own.item[(k + pick) % 16] = k;
  int sum = 0;
  for (int k = 0; k < steps; ++k) sum += own.item[(pick = 5 * pick + 1) % 16];
  out[self()] = sum;
}
PAIR(short_stack, "pad", EACH((shuffle<16, 2>), zeroed<int>(), 1U), EACH((shuffle<17, 2>), zeroed<int>(), 1U))
PAIR(long_stack, "pad", EACH((shuffle<16, 64>), zeroed<int>(), 1U), EACH((shuffle<17, 64>), zeroed<int>(), 1U))

// Alignment, and the order of members.
struct Matrix { float cell[16]; };
struct alignas(16) AlignedMatrix { float cell[16]; };
template <class M> __global__ void scale(M* all) { M own = all[self()]; for (float& cell : own.cell) cell *= 2; all[self()] = own; }
SWAP(scale, "align", Matrix, AlignedMatrix)
template <class M> __global__ void total(const M* all, float* out) { const M own = all[self()]; float sum = 0; for (float cell : own.cell) sum += cell; out[self()] = sum; }
SWAP(total, "align", Matrix, AlignedMatrix, zeroed<float>())
struct Ray { float x, y, z, near, u, v, w, far; };
struct alignas(16) AlignedRay { float x, y, z, near, u, v, w, far; };
template <class R> __global__ void emit(R* rays) { const float t = self(); rays[self()] = {t, t + 1, t + 2, t + 3, t + 4, t + 5, t + 6, t + 7}; }
SWAP(emit, "align", Ray, AlignedRay)
struct Box { double left, top, right, bottom; };
struct alignas(16) AlignedBox { double left, top, right, bottom; };
template <class B> __global__ void grow(B* boxes) { B& box = boxes[self()]; box.left -= 1; box.top -= 1; box.right += 1; box.bottom += 1; }
SWAP(grow, "align", Box, AlignedBox)
struct Loose { char side; double price; char state; double amount; short venue; };
struct Tight { double price, amount; short venue; char side, state; };
template <class O> __global__ void worth(const O* orders, double* out) { const O& o = orders[self()]; out[self()] = o.price * o.amount * o.side + o.state + o.venue; }
SWAP(worth, "reorder", Loose, Tight, zeroed<double>())
struct Gappy { bool on; float x; bool seen; float y; bool hit; };
struct Snug { float x, y; bool on, seen, hit; };
template <class D> __global__ void mark(D* dots) { dots[self()].hit = dots[self()].x > dots[self()].y; }
SWAP(mark, "reorder", Gappy, Snug)

int main(int argc, char** argv) { return run_pair(argc, argv); }
