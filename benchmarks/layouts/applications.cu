// Kernels modelled on real GPU applications, each before and after one change of layout. No kernel
// changes a value that decides its own branches or indices, so every launch does the same work.
// The number of records must be a power of two, and at least 1,024.
// clang-format off

#include "shorthand.cuh"

// Test data. A short pattern is built on the host and repeated on the GPU, to keep set-up fast.
constexpr size_t period = 1024;
template <class T, class Get> T* repeat(T* memory, size_t size, Get get) {
  std::vector<T> host(std::min(size, period));
  for (size_t i = 0; i < host.size(); ++i) host[i] = get(i);
  cudaMemcpy(memory, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice);
  for (size_t done = host.size(); done < size; done *= 2) cudaMemcpy(memory + done, memory, done * sizeof(T), cudaMemcpyDeviceToDevice);
  return memory;
}
unsigned pick(unsigned i, unsigned salt, unsigned range) { return mixed(i + salt * 0x9e3779b9U) % range; }
float unit(unsigned i, unsigned salt) { return (pick(i, salt, 65536) + 0.5f) / 65536; }
float3 point(unsigned i, unsigned salt) { return {unit(i, salt), unit(i, salt + 100), unit(i, salt + 200)}; }
template <class T> T* noise(size_t size) { return repeat(zeroed<T>(size), size, [](size_t i) { return T(unit(i, 77)); }); }
unsigned* anywhere(size_t size, unsigned range) { return filled<unsigned>(size, [=](unsigned i) { return mixed(i) % range; }); }
/// Element k * size + i is neighbour k of record i: another record at most `reach` places away.
unsigned* nearby(unsigned size, unsigned each, unsigned reach) {
  return filled<unsigned>(size * each, [=](unsigned i) { const unsigned bits = mixed(i), step = 1 + bits / 2 % reach; return (bits % 2 ? i + step : i - step) & (size - 1); });
}
/// The width of a nearly square image of `count` pixels, and the 2D grid that covers the image.
unsigned width() { unsigned side = 32; while (side * side < count) side *= 2; return side; }
Grid image(unsigned x, unsigned y) { return {dim3(width() / x, count / width() / y), dim3(x, y)}; }
Grid line(unsigned size, unsigned block) { return {dim3(size / block), dim3(block)}; }

// Arrays<T> is the struct of arrays (SoA) for T, with one array per scalar member. It is indexed like a T*.
template <class T> struct Arrays {
  T* data;
  using One = T&;
  __device__ One operator[](size_t i) const { return data[i]; }
  template <class Get> static Arrays of(size_t size, Get get) { return {repeat(zeroed<T>(size), size, get)}; }
};
template <class T, size_t length> struct Arrays<T[length]> {
  T* data;
  size_t size;
  struct One { T* first; size_t size; __device__ T& operator[](size_t k) const { return first[k * size]; } };
  __device__ One operator[](size_t i) const { return {data + i, size}; }
  template <class Get> static Arrays of(size_t size, Get get) {
    T* data = zeroed<T>(length * size);
    for (size_t k = 0; k < length; ++k) repeat(data + k * size, size, [&](size_t i) { return get(i)[k]; });
    return {data, size};
  }
};
#define FIELD(type, name, ...) type name __VA_ARGS__;
#define COLUMN(type, name, ...) Arrays<type __VA_ARGS__> name;
#define VIEW(type, name, ...) Arrays<type __VA_ARGS__>::One name;
#define INDEX(type, name, ...) name[i],
#define UPLOAD(type, name, ...) Arrays<type __VA_ARGS__>::of(size, [&](size_t i) -> auto& { return get(i).name; }),
#define ARRAYS(Name, MEMBERS)                                                                  \
  template <> struct Arrays<Name> {                                                            \
    MEMBERS(COLUMN)                                                                            \
    struct One { MEMBERS(VIEW) };                                                              \
    __device__ One operator[](size_t i) const { return {MEMBERS(INDEX)}; }                     \
    template <class Get> static Arrays of(size_t size, Get get) { return {MEMBERS(UPLOAD)}; }  \
  };
#define STRUCT(Name, MEMBERS) struct Name { MEMBERS(FIELD) }; ARRAYS(Name, MEMBERS)
#define FLOAT3(m) m(float, x) m(float, y) m(float, z)
ARRAYS(float3, FLOAT3)

/// `records<Layout>(size, set)` makes records in either layout. `set(record, i)` gives them their values.
template <class T, class Get> void upload(T*& out, size_t size, Get get) { out = repeat(zeroed<T>(size), size, get); }
template <class T, class Get> void upload(Arrays<T>& out, size_t size, Get get) { out = Arrays<T>::of(size, get); }
template <class T> T record_of(T*);
template <class T> T record_of(Arrays<T>);
template <class Layout, class Set> Layout records(size_t size, Set set) {
  Layout out{};
  std::vector<decltype(record_of(out))> pattern(period);
  for (unsigned i = 0; i < period; ++i) set(pattern[i], i);
  upload(out, size, [&](size_t i) -> auto& { return pattern[i]; });
  return out;
}
const auto blank = [](auto&, unsigned) {};

// In the kernel arguments of these macros, L is the layout that is being launched.
#define BOTH(kernel, change, Before, After, grid, ...)                              \
  PAIR(kernel, change, using L = Before; launch(grid, kernel<L>, __VA_ARGS__),      \
       using L = After; launch(grid, kernel<L>, __VA_ARGS__))
#define SEPARATE(kernel, Name, ...) BOTH(kernel, "separate-arrays", Name*, Arrays<Name>, __VA_ARGS__)

template <class V> __device__ float3 value(const V& v) { return {v.x, v.y, v.z}; }
template <class V> __device__ void assign(V&& to, float3 v) { to.x = v.x; to.y = v.y; to.z = v.z; }
__device__ float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ float3 operator*(float s, float3 a) { return {s * a.x, s * a.y, s * a.z}; }
__device__ float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
template <class T> __device__ T lane_sum(T sum, int lanes = 32) { for (int d = lanes / 2; d > 0; d /= 2) sum += __shfl_down_sync(~0U, sum, d, lanes); return sum; }
__device__ int pixel_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int pixel_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

// Molecular dynamics: Lennard-Jones forces from a neighbour list, with a cut-off.
#define ATOM(m) m(float3, position) m(float3, velocity) m(float3, force) m(float, charge) m(int, type)
STRUCT(Atom, ATOM)
const auto atom = [](auto& a, unsigned i) { a.position = point(i, 1); a.type = pick(i, 2, 4); };
KERNEL lennard_jones(Records atoms, const unsigned* neighbours, const float* depths, unsigned size) {
  const unsigned i = self();
  const float3 own = value(atoms[i].position);
  const int row = 4 * atoms[i].type;
  float3 force = {};
  for (unsigned k = 0; k < 12; ++k) {
    const unsigned j = neighbours[k * size + i];
    const float3 d = own - value(atoms[j].position);
    const float squared = dot(d, d) + 0.01f;
    if (squared > 0.7f) continue;
    const float r2 = 1 / squared, r6 = r2 * r2 * r2;
    force = force + depths[row + atoms[j].type] * r2 * r6 * (48 * r6 - 24) * d;
  }
  assign(atoms[i].force, force);
}
SEPARATE(lennard_jones, Atom, line(count / 4, 128), records<L>(count / 4, atom), nearby(count / 4, 12, 64), noise<float>(16), count / 4)

// Particle-in-cell: the Boris push, and charge deposition. Each run of 256 particles lies in its own 16 cells.
#define PARTICLE(m) m(double, x) m(double, y) m(double, z) m(double, u) m(double, v) m(double, w) m(float, weight) m(int, cell)
STRUCT(Particle, PARTICLE)
const auto particle = [](auto& p, unsigned i) { p.x = unit(i, 1); p.y = unit(i, 2); p.u = unit(i, 3); p.weight = 1; p.cell = pick(i, 4, 16); };
KERNEL boris_push(Records particles, const float* fields, double dt) {
  auto&& p = particles[self()];
  const float* f = fields + 6 * (self() / 256 * 16 + p.cell);
  const double ex = dt * f[0], ey = dt * f[1], ez = dt * f[2];
  double u = p.u + ex, v = p.v + ey, w = p.w + ez;
  const double step = dt * rsqrt(1 + u * u + v * v + w * w), bx = step * f[3], by = step * f[4], bz = step * f[5];
  const double s = 2 / (1 + bx * bx + by * by + bz * bz), a = u + v * bz - w * by, b = v + w * bx - u * bz, c = w + u * by - v * bx;
  u += s * (b * bz - c * by) + ex; v += s * (c * bx - a * bz) + ey; w += s * (a * by - b * bx) + ez;
  p.u = u; p.v = v; p.w = w;
  p.x += step * u; p.y += step * v; p.z += step * w;
}
SEPARATE(boris_push, Particle, line(count / 2, 256), records<L>(count / 2, particle), noise<float>(count / 4), 0.001)
KERNEL deposit(Records particles, float* charge) {
  auto&& p = particles[self()];
  const float x = p.x, y = p.y, q = p.weight;
  const int cell = p.cell;
  float* node = charge + self() / 256 * 25 + cell / 4 * 5 + cell % 4;
  atomicAdd(node, q * (1 - x) * (1 - y)); atomicAdd(node + 1, q * x * (1 - y));
  atomicAdd(node + 5, q * (1 - x) * y); atomicAdd(node + 6, q * x * y);
}
SEPARATE(deposit, Particle, line(count / 2, 256), records<L>(count / 2, particle), zeroed<float>(count / 512 * 25))

// Lattice Boltzmann (D2Q9): stream from the neighbours, then collide or bounce back.
#define SITE(m) m(float, f, [9]) m(char, solid)
STRUCT(Site, SITE)
const auto site = [](auto& s, unsigned i) { for (int k = 0; k < 9; ++k) s.f[k] = 0.1f + unit(i, k) / 50; s.solid = pick(i, 9, 20) == 0; };
KERNEL stream_collide(Records from, Records to, int w, int h) {
  const int x = pixel_x(), y = pixel_y(), i = y * w + x;
  float f[9], density = 0, u = 0, v = 0;
#pragma unroll
  for (int k = 0; k < 9; ++k) {
    const int cx = k % 3 - 1, cy = k / 3 - 1;
    f[k] = from[((y - cy) & (h - 1)) * w + ((x - cx) & (w - 1))].f[k];
    density += f[k]; u += cx * f[k]; v += cy * f[k];
  }
  u /= density; v /= density;
  const bool solid = from[i].solid;
#pragma unroll
  for (int k = 0; k < 9; ++k) {
    const float along = 3 * ((k % 3 - 1) * u + (k / 3 - 1) * v), weight = k == 4 ? 4.f / 9 : k % 2 ? 1.f / 9 : 1.f / 36;
    const float settled = weight * density * (1 + along + along * along / 2 - 1.5f * (u * u + v * v));
    to[i].f[k] = solid ? f[8 - k] : f[k] + 1.2f * (settled - f[k]);
  }
}
SEPARATE(stream_collide, Site, image(32, 4), records<L>(count, site), records<L>(count, blank), width(), count / width())

// Fluid dynamics: Rusanov fluxes of mass and energy through the four faces of each cell of an unstructured mesh.
#define MOMENTUM(m) m(double, x) m(double, y) m(double, z)
STRUCT(Momentum, MOMENTUM)
#define CELL(m) m(double, density) m(Momentum, momentum) m(double, energy)
STRUCT(Cell, CELL)
const auto cell = [](auto& c, unsigned i) { c.density = 1 + unit(i, 1); c.momentum = {unit(i, 2), unit(i, 3), unit(i, 4)}; c.energy = 5 + unit(i, 5); };
struct Gas { double density, energy, u, v, w, pressure, sound; };
template <class C> __device__ Gas gas(const C& c) {
  const double density = c.density, energy = c.energy, r = 1 / density, u = r * c.momentum.x, v = r * c.momentum.y, w = r * c.momentum.z;
  const double pressure = 0.4 * (energy - density * (u * u + v * v + w * w) / 2);
  return {density, energy, u, v, w, pressure, sqrt(1.4 * pressure * r)};
}
KERNEL euler_flux(Records cells, const unsigned* neighbours, const float* normals, double2* out, unsigned size) {
  const unsigned i = self();
  const Gas a = gas(cells[i]);
  double2 sum = {};
  for (unsigned k = 0; k < 4; ++k) {
    const Gas b = gas(cells[neighbours[k * size + i]]);
    const double x = normals[3 * k * size + i], y = normals[(3 * k + 1) * size + i], z = normals[(3 * k + 2) * size + i];
    const double p = a.u * x + a.v * y + a.w * z, q = b.u * x + b.v * y + b.w * z, speed = fmax(fabs(p) + a.sound, fabs(q) + b.sound);
    sum.x += a.density * p + b.density * q - speed * (b.density - a.density);
    sum.y += (a.energy + a.pressure) * p + (b.energy + b.pressure) * q - speed * (b.energy - a.energy);
  }
  out[i] = sum;
}
SEPARATE(euler_flux, Cell, line(count / 4, 128), records<L>(count / 4, cell), nearby(count / 4, 4, 24), noise<float>(count * 4), zeroed<double2>(count / 4), count / 4)

// Machine learning: k-means assignment with one thread per point, and cosine similarity with one warp per item.
#define POINT(m) m(float, feature, [16]) m(int, cluster)
STRUCT(Point, POINT)
const auto features = [](auto& p, unsigned i) { for (int k = 0; k < 16; ++k) p.feature[k] = unit(i, k); };
KERNEL k_means(Records points, const float* all_centres) {
  __shared__ float centres[8 * 16];
  if (threadIdx.x < 8 * 16) centres[threadIdx.x] = all_centres[threadIdx.x];
  __syncthreads();
  auto&& p = points[self()];
  float least = 1e30f;
  int best = 0;
  for (int c = 0; c < 8; ++c) {
    float distance = 0;
    for (int k = 0; k < 16; ++k) { const float d = p.feature[k] - centres[16 * c + k]; distance += d * d; }
    if (distance < least) { least = distance; best = c; }
  }
  p.cluster = best;
}
SEPARATE(k_means, Point, line(count / 4, 256), records<L>(count / 4, features), noise<float>(128))
#define ITEM(m) m(int, id) m(float, norm) m(float, embedding, [48])
STRUCT(Item, ITEM)
const auto item = [](auto& t, unsigned i) { t.norm = 4; for (int k = 0; k < 48; ++k) t.embedding[k] = unit(i, k); };
KERNEL cosine(Records items, const float* query, float* scores) {
  const unsigned i = self() / 32, lane = self() % 32;
  float sum = 0;
  for (unsigned k = lane; k < 48; k += 32) sum += items[i].embedding[k] * query[k];
  sum = lane_sum(sum);
  if (lane == 0) scores[i] = sum / items[i].norm;
}
SEPARATE(cosine, Item, line(count * 2, 256), records<L>(count / 16, item), noise<float>(64), zeroed<float>(count / 16))

// Ray tracing: each live path finds the nearest of 24 spheres.
#define HIT(m) m(float, distance) m(int, object)
STRUCT(Hit, HIT)
#define PATH(m) m(float3, origin) m(float3, direction) m(float3, colour) m(Hit, hit) m(unsigned, pixel) m(short, bounces) m(char, alive)
STRUCT(Path, PATH)
const auto path = [](auto& p, unsigned i) { p.origin = point(i, 1); p.origin.z -= 2; p.direction = {0, 0, 1}; p.alive = pick(i, 2, 4) != 0; };
KERNEL trace(Records paths, const float4* __restrict__ spheres) {
  auto&& p = paths[self()];
  if (!p.alive) return;
  const float3 origin = value(p.origin), direction = value(p.direction);
  Hit hit = {1e30f, -1};
  for (int k = 0; k < 24; ++k) {
    const float4 sphere = spheres[k];
    const float3 to = value(sphere) - origin;
    const float along = dot(to, direction), inside = along * along - dot(to, to) + sphere.w * sphere.w;
    if (inside <= 0) continue;
    const float distance = along - sqrtf(inside);
    if (distance > 0 && distance < hit.distance) hit = {distance, k};
  }
  p.hit.distance = hit.distance; p.hit.object = hit.object;
}
const auto sphere = [](auto& s, unsigned i) { s = {unit(i, 5), unit(i, 6), unit(i, 7), 0.1f}; };
SEPARATE(trace, Path, line(count / 2, 64), records<L>(count / 2, path), records<float4*>(32, sphere))

// Sparse matrices and graphs: a banded CSR product with four threads per row, and one round of shortest paths.
#define ENTRY(m) m(int, offset) m(float, value)
STRUCT(Entry, ENTRY)
const auto entry = [](auto& e, unsigned i) { e.offset = int(pick(i, 1, 64)) - 32; e.value = unit(i, 2); };
/// The starts of `rows` rows that hold `mean` entries on average.
unsigned* starts(unsigned rows, unsigned mean) { return filled<unsigned>(rows + 1, [=](unsigned i) { return i * mean + (i < rows ? mixed(i) % mean : 0); }); }
KERNEL spmv(Records entries, const unsigned* first, const double* x, double* y, unsigned rows) {
  const unsigned row = self() / 4, lane = self() % 4, end = first[row + 1];
  double sum = 0;
  for (unsigned k = first[row] + lane; k < end; k += 4) sum += entries[k].value * x[(row + entries[k].offset) & (rows - 1)];
  sum = lane_sum(sum, 4);
  if (lane == 0) y[row] = sum;
}
SEPARATE(spmv, Entry, line(count / 2, 128), records<L>(count, entry), starts(count / 8, 8), noise<double>(count / 8), zeroed<double>(count / 8), count / 8)
#define VERTEX(m) m(int, distance) m(int, proposed) m(int, parent) m(short, toll) m(char, active)
STRUCT(Vertex, VERTEX)
const auto vertex = [](auto& v, unsigned i) { v.distance = pick(i, 1, 1000); v.proposed = 1 << 30; v.toll = pick(i, 2, 50); v.active = pick(i, 3, 5) == 0; };
KERNEL relax(Records vertices, const unsigned* first, const unsigned* targets) {
  const unsigned i = self();
  if (!vertices[i].active) return;
  const int distance = vertices[i].distance;
  for (unsigned k = first[i], end = first[i + 1]; k < end; ++k) {
    auto&& target = vertices[targets[k]];
    const int through = distance + target.toll;
    if (through < target.distance) atomicMin(&target.proposed, through);
  }
}
SEPARATE(relax, Vertex, line(count / 2, 512), records<L>(count / 2, vertex), starts(count / 2, 3), anywhere(count / 2 * 3, count / 2))

// Databases: a filtered sum, a group-by in shared memory, and a join that fetches rows by key.
#define SALE(m) m(long long, order) m(double, quantity) m(double, price) m(double, discount) m(double, tax) m(int, shipped) m(int, received) m(char, flag) m(char, status) m(char, comment, [30])
STRUCT(Sale, SALE)
const auto sale = [](auto& s, unsigned i) {
  s.quantity = 1 + pick(i, 1, 50); s.price = 100 * unit(i, 2); s.discount = unit(i, 3) / 10; s.tax = unit(i, 4) / 12;
  s.shipped = pick(i, 5, 2500); s.flag = pick(i, 6, 3); s.status = pick(i, 7, 2);
};
KERNEL revenue(Records sales, double* total, unsigned size) {
  double sum = 0;
  for (unsigned i = self(); i < size; i += gridDim.x * blockDim.x) {
    auto&& s = sales[i];
    if (s.shipped >= 730 && s.shipped < 1095 && s.discount > 0.04 && s.discount < 0.07 && s.quantity < 24) sum += s.price * s.discount;
  }
  sum = lane_sum(sum);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
SEPARATE(revenue, Sale, line(count / 8, 128), records<L>(count, sale), zeroed<double>(1), count)
KERNEL group_by(Records sales, float* totals, unsigned size) {
  __shared__ float sums[6 * 2];
  if (threadIdx.x < 12) sums[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned i = self(); i < size; i += gridDim.x * blockDim.x) {
    auto&& s = sales[i];
    if (s.shipped > 2400) continue;
    float* group = sums + 2 * (2 * s.flag + s.status);
    atomicAdd(group, float(s.quantity));
    atomicAdd(group + 1, float(s.price * (1 - s.discount) * (1 + s.tax)));
  }
  __syncthreads();
  if (threadIdx.x < 12) atomicAdd(totals + threadIdx.x, sums[threadIdx.x]);
}
SEPARATE(group_by, Sale, line(count / 8, 128), records<L>(count / 2, sale), zeroed<float>(12), count / 2)
#define CUSTOMER(m) m(long long, id) m(double, balance) m(float, limit) m(int, since) m(int, phone) m(short, nation) m(char, segment)
STRUCT(Customer, CUSTOMER)
const auto customer = [](auto& c, unsigned i) { c.balance = unit(i, 1); c.limit = 2 * unit(i, 2); c.nation = pick(i, 3, 25); c.segment = pick(i, 4, 5); };
KERNEL join(Records customers, const unsigned* keys, const float* amounts, int* groups) {
  const unsigned i = self();
  auto&& c = customers[keys[i]];
  groups[i] = c.balance + amounts[i] <= c.limit ? 5 * c.nation + c.segment : -1;
}
SEPARATE(join, Customer, line(count / 2, 256), records<L>(count / 2, customer), anywhere(count / 2, count / 2), noise<float>(count / 2), zeroed<int>(count / 2))

// Image processing: a 3 x 3 blur that does not cross edges in depth.
#define TEXEL(m) m(unsigned char, red) m(unsigned char, green) m(unsigned char, blue) m(unsigned char, material) m(float, depth)
STRUCT(Texel, TEXEL)
const auto texel = [](auto& t, unsigned i) { t.red = pick(i, 1, 256); t.green = pick(i, 2, 256); t.blue = pick(i, 3, 256); t.depth = unit(i, 4); };
KERNEL denoise(Records texels, uchar4* out, int w, int h) {
  const int x = pixel_x(), y = pixel_y();
  const float depth = texels[y * w + x].depth;
  float3 sum = {};
  float total = 0;
  for (int dy = -1; dy <= 1; ++dy) for (int dx = -1; dx <= 1; ++dx) {
    auto&& t = texels[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)];
    const float weight = __expf(-8 * fabsf(t.depth - depth));
    sum = sum + weight * make_float3(t.red, t.green, t.blue);
    total += weight;
  }
  sum = 1 / total * sum;
  out[y * w + x] = make_uchar4(sum.x, sum.y, sum.z, 255);
}
SEPARATE(denoise, Texel, image(16, 16), records<L>(count, texel), zeroed<uchar4>(), width(), count / width())

// Finance: the yield of a bond, by four steps of Newton's method.
#define BOND(m) m(double, price) m(double, face) m(double, coupon) m(double, yield) m(int, issuer) m(short, payments) m(char, rating)
STRUCT(Bond, BOND)
const auto bond = [](auto& b, unsigned i) { b.price = 90 + 20 * unit(i, 1); b.face = 100; b.coupon = 2 + 3 * unit(i, 2); b.payments = 4 + pick(i, 3, 37); };
KERNEL bond_yield(Records bonds) {
  auto&& b = bonds[self()];
  const double price = b.price, face = b.face, coupon = b.coupon;
  const int payments = b.payments;
  double rate = coupon / price;
  for (int step = 0; step < 4; ++step) {
    const double factor = exp(-rate);
    double discount = 1, worth = 0, slope = 0;
    for (int k = 1; k <= payments; ++k) { discount *= factor; worth += coupon * discount; slope += k * coupon * discount; }
    rate += (worth + face * discount - price) / (slope + payments * face * discount);
  }
  b.yield = rate;
}
SEPARATE(bond_yield, Bond, line(count / 4, 128), records<L>(count / 4, bond))

// Sorting: the scatter of a radix sort on a 4-bit digit, which moves whole records.
#define EVENT(m) m(unsigned, key) m(int, source) m(float, energy) m(short, channel) m(short, flags)
STRUCT(Event, EVENT)
const auto event = [](auto& e, unsigned i) { e.key = mixed(i); e.source = i; e.energy = unit(i, 1); };
/// The place of each event after a stable sort by the lowest digit of its key.
unsigned* places() {
  unsigned next[17] = {};
  for (unsigned i = 0; i < period; ++i) for (unsigned d = mixed(i) % 16 + 1; d <= 16; ++d) next[d] += count / period;
  return filled<unsigned>(count, [&](unsigned i) { return next[mixed(i % period) % 16]++; });
}
KERNEL radix_scatter(Records from, Records to, const unsigned* place) {
  auto&& in = from[self()];
  const Event e = {in.key, in.source, in.energy, in.channel, in.flags};
  auto&& out = to[place[self()]];
  out.key = e.key; out.source = e.source; out.energy = e.energy; out.channel = e.channel; out.flags = e.flags;
}
SEPARATE(radix_scatter, Event, line(count, 1024), records<L>(count, event), records<L>(count, blank), places())

// Lattice QCD: an SU(3) link matrix times the colour vector of the next site.
#define LINK(m) m(double, re, [9]) m(double, im, [9])
STRUCT(Link, LINK)
const auto gauge = [](auto& l, unsigned i) { for (int k = 0; k < 9; ++k) { l.re[k] = unit(i, k); l.im[k] = unit(i, k + 9); } };
KERNEL su3_hop(Records links, const double2* __restrict__ in, double2* __restrict__ out, unsigned size) {
  const unsigned i = self(), next = (i + 16) & (size - 1);
  auto&& l = links[i];
  const double2 v[3] = {in[next], in[size + next], in[2 * size + next]};
  for (int r = 0; r < 3; ++r) {
    double2 sum = {};
    for (int c = 0; c < 3; ++c) {
      const double re = l.re[3 * r + c], im = l.im[3 * r + c];
      sum.x += re * v[c].x - im * v[c].y; sum.y += re * v[c].y + im * v[c].x;
    }
    out[r * size + i] = sum;
  }
}
SEPARATE(su3_hop, Link, line(count / 8, 128), records<L>(count / 8, gauge), zeroed<double2>(count / 8 * 3), zeroed<double2>(count / 8 * 3), count / 8)

// Alignment: one radix-2 stage of a Stockham FFT.
struct Complex { float re, im; };
struct alignas(8) AlignedComplex { float re, im; };
const auto tone = [](auto& c, unsigned i) { c = {unit(i, 1), unit(i, 2)}; };
KERNEL fft_stage(Records in, Records out, unsigned half, unsigned span) {
  const unsigned i = self(), k = i & (span - 1), to = 2 * i - k;
  const auto a = in[i], b = in[i + half];
  float s, c;
  __sincosf(-3.14159265f * k / span, &s, &c);
  const float re = c * b.re - s * b.im, im = c * b.im + s * b.re;
  out[to] = {a.re + re, a.im + im};
  out[to + span] = {a.re - re, a.im - im};
}
BOTH(fft_stage, "align", Complex*, AlignedComplex*, line(count / 2, 256), records<L>(count, tone), records<L>(count, blank), count / 2, 4U)

// Alignment: the density sum of smoothed-particle hydrodynamics (SPH).
struct Drop { float x, y, z, mass; };
struct alignas(16) AlignedDrop { float x, y, z, mass; };
KERNEL sph_density(Records drops, const unsigned* neighbours, float* density, unsigned size) {
  const unsigned i = self();
  const auto own = drops[i];
  float sum = own.mass;
  for (unsigned k = 0; k < 12; ++k) {
    const auto other = drops[neighbours[k * size + i]];
    const float3 d = value(own) - value(other);
    const float q = fmaxf(1 - dot(d, d), 0);
    sum += other.mass * q * q * q;
  }
  density[i] = 1.5667f * sum;
}
BOTH(sph_density, "align", Drop*, AlignedDrop*, line(count / 4, 256), records<L>(count / 4, sphere), nearby(count / 4, 12, 100), zeroed<float>(count / 4), count / 4)

// Alignment: a decision forest. Each run of 256 samples walks its own tree of 255 nodes.
struct Node { int feature; float threshold; int left, right; };
struct alignas(16) AlignedNode { int feature; float threshold; int left, right; };
const auto node = [](auto& n, unsigned i) { const int k = i % 256; n = {int(pick(i, 1, 4)), unit(i, 2), k < 127 ? 2 * k + 1 : -k, k < 127 ? 2 * k + 2 : -k - 128}; };
KERNEL classify(Records nodes, const float* samples, int* leaves, unsigned size) {
  const unsigned i = self();
  int at = 0;
  while (at >= 0) {
    const auto n = nodes[i / 256 * 256 + at];
    at = samples[n.feature * size + i] < n.threshold ? n.left : n.right;
  }
  leaves[i] = -at;
}
BOTH(classify, "align", Node*, AlignedNode*, line(count / 2, 256), records<L>(count / 2, node), noise<float>(count * 2), zeroed<int>(count / 2), count / 2)

// Alignment: a rigid transform of a point cloud. Here alignas makes the struct grow from 12 to 16 bytes.
struct Spot { float x, y, z; };
struct alignas(16) AlignedSpot { float x, y, z; };
const auto spot = [](auto& s, unsigned i) { s = {unit(i, 1), unit(i, 2), unit(i, 3)}; };
KERNEL move_cloud(Records in, Records out, float c, float s) {
  const auto p = in[self()];
  out[self()] = {c * p.x - s * p.y + 1, s * p.x + c * p.y + 2, p.z + 3};
}
BOTH(move_cloud, "align", Spot*, AlignedSpot*, line(count, 512), records<L>(count, spot), records<L>(count, blank), 0.8f, 0.6f)

// Order of members: the volume-weighted price of the last four trades.
struct Trade { char side; long long time; short venue; double price; char condition; int volume; char currency; };
struct SortedTrade { long long time; double price; int volume; short venue; char side, condition, currency; };
const auto trade = [](auto& t, unsigned i) { t.price = 50 + unit(i, 1); t.volume = 1 + pick(i, 2, 500); t.condition = pick(i, 3, 10) == 0; };
KERNEL average_price(Records trades, float* out) {
  const int i = self();
  double paid = 0;
  int volume = 0;
  for (int j = max(i - 3, 0); j <= i; ++j)
    if (trades[j].condition == 0) { paid += trades[j].price * trades[j].volume; volume += trades[j].volume; }
  out[i] = volume > 0 ? paid / volume : 0;
}
BOTH(average_price, "reorder", Trade*, SortedTrade*, line(count / 2, 256), records<L>(count / 2, trade), zeroed<float>(count / 2))

// Order of members: an epidemic model, in which each person meets two others at random.
struct Person { char infected; float shedding; char masked; float exposure; short age; int home; char vaccinated; };
struct SortedPerson { float shedding, exposure; int home; short age; char infected, masked, vaccinated; };
const auto person = [](auto& p, unsigned i) { p.infected = pick(i, 1, 8) == 0; p.shedding = unit(i, 2); p.masked = pick(i, 3, 2); p.age = pick(i, 4, 90); p.vaccinated = pick(i, 5, 2); };
KERNEL infect(Records people, unsigned size) {
  auto& own = people[self()];
  if (own.infected) return;
  float dose = 0;
  for (unsigned k = 0; k < 2; ++k) {
    const auto& other = people[mixed(2 * self() + k) & (size - 1)];
    if (other.infected) dose += other.shedding * (other.masked ? 0.3f : 1);
  }
  own.exposure = 1 - expf(-dose * (own.vaccinated ? 0.2f : 1) * (1 + own.age / 100.f));
}
BOTH(infect, "reorder", Person*, SortedPerson*, line(count / 2, 256), records<L>(count / 2, person), count / 2)

// Padding: the summed-area table of each 32 x 32 tile. One warp scans the rows and then the columns.
template <int row> __global__ void summed_area(const float* in, float* out, int w) {
  __shared__ float tile[32][row];
  const int t = threadIdx.x, first = 32 * blockIdx.y * w + 32 * blockIdx.x + t;
  for (int y = threadIdx.y; y < 32; y += 4) tile[y][t] = in[first + y * w];
  __syncthreads();
  if (threadIdx.y == 0) { float sum = 0; for (int x = 0; x < 32; ++x) tile[t][x] = sum += tile[t][x]; }
  __syncthreads();
  if (threadIdx.y == 0) { float sum = 0; for (int y = 0; y < 32; ++y) out[first + y * w] = sum += tile[y][t]; }
}
Grid tiles() { return {image(32, 32).blocks, dim3(32, 4)}; }
PAIR(summed_area, "pad", launch(tiles(), summed_area<32>, noise<float>(count), zeroed<float>(), width()), launch(tiles(), summed_area<33>, noise<float>(count), zeroed<float>(), width()))

// Padding: four Jacobi steps of heat diffusion inside each 16 x 16 tile.
template <int row> __global__ void diffuse(const float* in, float* out, int w) {
  __shared__ float tile[16][row];
  const int x = threadIdx.x, y = threadIdx.y, i = pixel_y() * w + pixel_x();
  float heat = in[i];
  for (int step = 0; step < 4; ++step) {
    tile[y][x] = heat;
    __syncthreads();
    heat = 0.2f * (heat + tile[y][max(x - 1, 0)] + tile[y][min(x + 1, 15)] + tile[max(y - 1, 0)][x] + tile[min(y + 1, 15)][x]);
    __syncthreads();
  }
  out[i] = heat;
}
PAIR(diffuse, "pad", launch(image(16, 16), diffuse<16>, noise<float>(count), zeroed<float>(), width()), launch(image(16, 16), diffuse<17>, noise<float>(count), zeroed<float>(), width()))

// Padding: spring and damper forces between each grain and the next eight grains of its block.
struct Grain { float3 position, velocity; float radius, mass; };
struct PaddedGrain { float3 position, velocity; float radius, mass, unused; };
template <class G> __global__ void collide_grains(const float4* positions, const float4* velocities, float4* out) {
  __shared__ G grains[128];
  const float4 p = positions[self()], v = velocities[self()];
  G& own = grains[threadIdx.x];
  own.position = value(p); own.velocity = value(v); own.radius = p.w; own.mass = v.w;
  __syncthreads();
  float3 force = {};
  for (unsigned k = 1; k <= 8; ++k) {
    const G& other = grains[(threadIdx.x + k) % 128];
    const float3 d = value(p) - other.position;
    const float squared = dot(d, d) + 1e-6f, inverse = rsqrtf(squared), overlap = p.w + other.radius - squared * inverse;
    if (overlap > 0) force = force + 50 * overlap * inverse * d + 0.1f * other.mass * (other.velocity - value(v));
  }
  out[self()] = {force.x, force.y, force.z, 0};
}
BOTH(collide_grains, "pad", Grain, PaddedGrain, line(count / 2, 128), records<float4*>(count / 2, sphere), records<float4*>(count / 2, sphere), zeroed<float4>(count / 2))

int main(int argc, char** argv) { return run_pair(argc, argv); }
