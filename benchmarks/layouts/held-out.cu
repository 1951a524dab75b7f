// Held-out kernels for testing the estimate of speed-up. Each is modelled on a real kind of GPU
// program, and runs before and after one change of layout.
// Do not fit the model to these pairs: they show its error on programs that it has not seen.
// The number of records must be a power of two, and at least 1,024.
// clang-format off

#include <memory>

#include "shorthand.cuh"

// Input data. `unit` is a pseudo-random number in [0, 1), and `pick` is one in [0, limit).
inline float unit(unsigned i, unsigned salt) { return (mixed(i * 32 + salt) >> 8) / 16777216.0f; }
inline unsigned pick(unsigned i, unsigned salt, unsigned limit) { return mixed(mixed(i) + salt) % limit; }
inline float3 point(unsigned i, unsigned salt, float scale = 1) { return {scale * unit(i, salt), scale * unit(i, salt + 1), scale * unit(i, salt + 2)}; }
inline float noise(unsigned i) { return unit(i, 31) - 0.5f; }

// Like `filled`, but the values repeat after 65,536 elements, which keeps the set-up short.
template <class T, class Make> T* repeated(size_t size, Make make) {
  const size_t period = std::min<size_t>(size, 65536);
  const auto host = std::make_unique<T[]>(period);
  for (size_t i = 0; i < period; ++i) host[i] = make(i);
  T* memory = zeroed<T>(size);
  cudaMemcpy(memory, host.get(), period * sizeof(T), cudaMemcpyHostToDevice);
  for (size_t done = period; done < size; done *= 2) cudaMemcpy(memory + done, memory, std::min(done, size - done) * sizeof(T), cudaMemcpyDeviceToDevice);
  return memory;
}

// A pseudo-random permutation of [0, size), where `size` is a power of two.
inline unsigned* permutation(unsigned size) {
  return filled<unsigned>(size, [=](unsigned i) {
    for (int round = 0; round < 3; ++round) { i = (i * 0x9e3779b1U + 7) & (size - 1); i ^= i >> 5; }
    return i;
  });
}

// The width of a 2D grid of `size` cells that is square, or twice as wide as it is high.
inline unsigned width_of(unsigned size) { unsigned width = 1; while (width * width < size) width *= 2; return width; }

// Columns<T> is the struct of arrays (SoA) form of T. It is indexed in the same way as a T*.
template <class T> struct Columns {
  T* values;
  template <class Make> Columns(size_t size, Make make) : values(repeated<T>(size, make)) {}
  using One = T&;
  __device__ One operator[](size_t i) const { return values[i]; }
};
template <> struct Columns<float3> {
  Columns<float> x, y, z;
  template <class Make> Columns(size_t size, Make make)
      : x(size, [=](unsigned i) { return make(i).x; }), y(size, [=](unsigned i) { return make(i).y; }), z(size, [=](unsigned i) { return make(i).z; }) {}
  struct One {
    float &x, &y, &z;
    __device__ operator float3() const { return {x, y, z}; }
    __device__ void operator=(float3 value) const { x = value.x; y = value.y; z = value.z; }
  };
  __device__ One operator[](size_t i) const { return {x[i], y[i], z[i]}; }
};
// Element k of record i's array member is at values[k * size + i].
template <class T, size_t length> struct Columns<T[length]> {
  T* values;
  size_t size;
  template <class Make> Columns(size_t size, Make make) : values(zeroed<T>(length * size)), size(size) {
    for (size_t k = 0; k < length; ++k) {
      T* plane = repeated<T>(size, [=](unsigned i) { return make(i)[k]; });
      cudaMemcpy(values + k * size, plane, size * sizeof(T), cudaMemcpyDeviceToDevice);
      cudaDeviceSynchronize();
      cudaFree(plane);
    }
  }
  struct One {
    T* first;
    size_t size;
    __device__ T& operator[](size_t k) const { return first[k * size]; }
  };
  __device__ One operator[](size_t i) const { return {values + i, size}; }
};

// TABLE(Name, MEMBERS) declares a struct and its Columns. `sample<Name>(i)` gives record i.
#define COLUMN(type, name) Columns<type> name;
#define COLUMN_FILL(type, name) , name(size, [=](unsigned i) -> const type& { return make(i).name; })
#define COLUMN_ONE(type, name) Columns<type>::One name;
struct NoMembers {};
#define TABLE(Name, MEMBERS)                                                                   \
  struct Name { MEMBERS(MEMBER) };                                                             \
  template <> struct Columns<Name> : NoMembers {                                               \
    MEMBERS(COLUMN)                                                                            \
    template <class Make> Columns(size_t size, Make make) : NoMembers() MEMBERS(COLUMN_FILL) {} \
    struct One { MEMBERS(COLUMN_ONE) };                                                        \
    __device__ One operator[](size_t i) const { return {MEMBERS(ELEMENT)}; }                   \
  };
template <class T> T sample(unsigned i);
template <class T> T* structs(size_t size) { return repeated<T>(size, sample<T>); }
template <class T> Columns<T> columns(size_t size) {
  std::vector<T> host(std::min<size_t>(size, 65536));
  for (size_t i = 0; i < host.size(); ++i) host[i] = sample<T>(i);
  return Columns<T>(size, [&](unsigned i) -> const T& { return host[i]; });
}

// In the grid and the arguments of a pair, `n` is its number of records. In the arguments of
// SEPARATE, `table()` makes one more set of records in the same layout.
#define SEPARATE(kernel, Name, records, grid, ...)                                                                                                   \
  PAIR(kernel, "separate-arrays",                                                                                                                    \
       const unsigned n = records; const auto table = [=] { return structs<Name>(n); }; launch(grid, kernel<Name*>, table(), ##__VA_ARGS__),         \
       const unsigned n = records; const auto table = [=] { return columns<Name>(n); }; launch(grid, kernel<Columns<Name>>, table(), ##__VA_ARGS__))
#define RETYPE(kernel, change, Before, After, records, grid, ...)                                                               \
  PAIR(kernel, change,                                                                                                          \
       const unsigned n = records; launch(grid, kernel<Before>, repeated<Before>(n, kernel##_input<Before>), ##__VA_ARGS__),    \
       const unsigned n = records; launch(grid, kernel<After>, repeated<After>(n, kernel##_input<After>), ##__VA_ARGS__))
#define PADDED(kernel, words, grid, ...) PAIR(kernel, "pad", launch(grid, kernel<words>, __VA_ARGS__), launch(grid, kernel<words + 1>, __VA_ARGS__))
inline Grid line(unsigned size, unsigned block) { return Grid(size / block, block); }
inline Grid plane(unsigned size, unsigned x, unsigned y) { return Grid(dim3(width_of(size) / x, size / width_of(size) / y), dim3(x, y)); }

__device__ inline float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ inline float3 operator-(float3 a, float3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
__device__ inline float3 operator*(float3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
__device__ inline float dot(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
__device__ inline float3 cross(float3 a, float3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
template <class T> __device__ T warp_sum(T value) { for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0U, value, step); return value; }

// ---- Separate arrays ----

// A particle system. Three quarters of the slots are in use.
#define EMBER(m) m(float3, position) m(float3, velocity) m(float, age) m(float, life) m(unsigned, colour) m(float, size) m(short, emitter) m(bool, alive)
TABLE(Ember, EMBER)
template <> Ember sample(unsigned i) { return {point(i, 0, 10), point(i, 3), unit(i, 6), 2 + unit(i, 7), 0xff2080ffU, 1, short(i / 64), pick(i, 0, 4) != 0}; }
KERNEL embers(Records particles, float3 wind, float dt) {
  auto&& p = particles[self()];
  if (!p.alive) return;
  float3 velocity = p.velocity;
  velocity = velocity + (wind - velocity) * (0.4f * dt);
  velocity.y -= 9.81f * dt;
  p.position = p.position + velocity * dt;
  p.velocity = velocity;
  p.age += dt;
  p.colour = (p.colour & 0xffffff) | unsigned(255 * __saturatef(1 - p.age / p.life)) << 24;
}
SEPARATE(embers, Ember, count, line(n, 256), float3{1, 0, 0.5f}, 0.016f)

// Frustum culling of instances, and the choice of their level of detail.
using Transform = float[12];
#define SPHERE(m) m(float3, centre) m(float, radius)
TABLE(Sphere, SPHERE)
#define INSTANCE(m) m(Transform, world) m(Sphere, bounds) m(int, mesh) m(short, material) m(unsigned char, detail) m(bool, visible)
TABLE(Instance, INSTANCE)
template <> Instance sample(unsigned i) { return {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}, {point(i, 0, 100), 1 + unit(i, 3)}, int(i % 97), 0, 0, false}; }
KERNEL cull(Records instances, const float4* __restrict__ planes) {
  auto&& item = instances[self()];
  const float3 centre = item.bounds.centre;
  const float radius = item.bounds.radius;
  bool inside = true;
  for (int k = 0; k < 6; ++k) { const float4 p = planes[k]; inside &= p.x * centre.x + p.y * centre.y + p.z * centre.z + p.w > -radius; }
  item.visible = inside;
  if (inside) item.detail = min(3, int(sqrtf(dot(centre, centre)) / (25 * radius)));
}
inline float4 side_of_box(unsigned k) { const float s = k % 2 ? -1 : 1; return {k / 2 == 0 ? s : 0, k / 2 == 1 ? s : 0, k / 2 == 2 ? s : 0, k % 2 ? 80.0f : -15.0f}; }
SEPARATE(cull, Instance, count, line(n, 128), filled<float4>(6, side_of_box))

// One time step of rigid bodies, in double precision.
#define VECTOR(m) m(double, x) m(double, y) m(double, z)
TABLE(Vector, VECTOR)
#define QUATERNION(m) m(double, w) m(double, x) m(double, y) m(double, z)
TABLE(Quaternion, QUATERNION)
#define RIGID(m) m(Vector, position) m(Quaternion, turn) m(Vector, velocity) m(Vector, spin) m(Vector, force) m(Vector, torque) m(Vector, inverse_inertia) m(double, inverse_mass) m(double, friction) m(int, shape) m(int, island)
TABLE(Rigid, RIGID)
template <> Rigid sample(unsigned i) { return {{unit(i, 0), unit(i, 1), unit(i, 2)}, {1, 0, 0, 0}, {1, 0, 0}, {unit(i, 3), 0.5, 0.1}, {0, -9.81, 0}, {0.1, 0, 0.2}, {1, 2, 3}, 0.5, 0.3, 0, 0}; }
KERNEL rigid_step(Records bodies, double dt) {
  auto&& b = bodies[self()];
  const double push = b.inverse_mass * dt;
  const Vector v{b.velocity.x + b.force.x * push, b.velocity.y + b.force.y * push, b.velocity.z + b.force.z * push};
  const Vector s{b.spin.x + b.torque.x * b.inverse_inertia.x * dt, b.spin.y + b.torque.y * b.inverse_inertia.y * dt, b.spin.z + b.torque.z * b.inverse_inertia.z * dt};
  const Quaternion q{b.turn.w, b.turn.x, b.turn.y, b.turn.z};
  const double h = dt / 2;
  const Quaternion r{q.w - h * (s.x * q.x + s.y * q.y + s.z * q.z), q.x + h * (s.x * q.w + s.y * q.z - s.z * q.y),
                     q.y + h * (s.y * q.w + s.z * q.x - s.x * q.z), q.z + h * (s.z * q.w + s.x * q.y - s.y * q.x)};
  const double scale = rsqrt(r.w * r.w + r.x * r.x + r.y * r.y + r.z * r.z);
  b.position.x += v.x * dt; b.position.y += v.y * dt; b.position.z += v.z * dt;
  b.turn.w = r.w * scale; b.turn.x = r.x * scale; b.turn.y = r.y * scale; b.turn.z = r.z * scale;
  b.velocity.x = v.x; b.velocity.y = v.y; b.velocity.z = v.z;
  b.spin.x = s.x; b.spin.y = s.y; b.spin.z = s.z;
}
SEPARATE(rigid_step, Rigid, count / 8, line(n, 128), 0.01)

// SPH density. The particles are sorted by cell, so each neighbour is near in the array.
#define DROP(m) m(float3, position) m(float, mass) m(float3, velocity) m(float, density) m(float3, force) m(float, pressure)
TABLE(Drop, DROP)
template <> Drop sample(unsigned i) { return {point(i, 0), 1, point(i, 3), 0, {}, 0}; }
KERNEL sph_density(Records drops, const short* offsets, unsigned n) {
  const unsigned i = self();
  const float3 here = drops[i].position;
  float density = 0;
  for (unsigned k = 0; k < 20; ++k) {
    const unsigned j = (i + offsets[k * n + i]) & (n - 1);
    const float3 apart = here - drops[j].position;
    const float gap = 0.64f - dot(apart, apart);
    if (gap > 0) density += drops[j].mass * 11.67f * gap * gap * gap;
  }
  drops[i].density = density;
  drops[i].pressure = 3 * (density - 10);
}
SEPARATE(sph_density, Drop, count / 4, line(n, 128), repeated<short>(20 * n, [](unsigned i) { return int(pick(i, 1, 192)) - 96; }), n)

// Face normals of an indexed triangle mesh, with one thread per triangle.
#define VERTEX(m) m(float3, position) m(float3, normal) m(float, u) m(float, v) m(unsigned, colour)
TABLE(Vertex, VERTEX)
template <> Vertex sample(unsigned i) { return {point(i, 0), {0, 0, 1}, unit(i, 3), unit(i, 4), ~0U}; }
KERNEL face_normals(Records vertices, const unsigned* corners, float4* faces) {
  const unsigned t = self();
  const float3 a = vertices[corners[3 * t]].position, b = vertices[corners[3 * t + 1]].position, c = vertices[corners[3 * t + 2]].position;
  const float3 normal = cross(b - a, c - a);
  const float length = sqrtf(dot(normal, normal)) + 1e-12f;
  faces[t] = {normal.x / length, normal.y / length, normal.z / length, length / 2};
}
inline unsigned* terrain(unsigned n) {
  const unsigned row = width_of(n), steps[6] = {0, 1, row, 1, row + 1, row};
  return filled<unsigned>(6 * n, [&](unsigned k) { return (k / 6 + steps[k % 6]) & (n - 1); });
}
SEPARATE(face_normals, Vertex, count / 4, line(2 * n, 256), terrain(n), zeroed<float4>(2 * n))

// An epidemic among agents on a 2D grid. State 0 is susceptible, 1 is infectious and 2 is immune.
#define PERSON(m) m(char, state) m(char, next_state) m(unsigned char, age) m(bool, masked) m(float, immunity) m(int, household)
TABLE(Person, PERSON)
template <> Person sample(unsigned i) { const unsigned draw = pick(i, 0, 10); return {char(draw < 7 ? 0 : draw < 9 ? 1 : 2), 0, 40, pick(i, 1, 3) == 0, unit(i, 2), int(i / 4)}; }
KERNEL epidemic(Records people, unsigned width, unsigned height, unsigned day) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
  char state = people[i].state;
  if (state == 0) {
    float dose = 0;
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx) {
        auto&& other = people[((y + dy) & (height - 1)) * width + ((x + dx) & (width - 1))];
        if (other.state == 1) dose += other.masked ? 0.05f : 0.2f;
      }
    if (mixed(i ^ day) * 0x1p-32f > __expf(-dose * (1 - people[i].immunity))) state = 1;
  }
  people[i].next_state = state;
}
SEPARATE(epidemic, Person, count, plane(n, 16, 16), width_of(n), n / width_of(n), 17U)

// Monte Carlo transport of photons. Each has its own xorshift generator, and scatters 12 times.
using Seed = unsigned[4];
#define PHOTON(m) m(float3, position) m(float3, direction) m(float, weight) m(Seed, seed) m(int, layer)
TABLE(Photon, PHOTON)
template <> Photon sample(unsigned i) { return {{}, {0, 0, 1}, 1, {mixed(i) | 1, mixed(i + 1), mixed(~i), 88675123}, 0}; }
KERNEL photons(Records packets, float albedo) {
  auto&& p = packets[self()];
  unsigned a = p.seed[0], b = p.seed[1], c = p.seed[2], d = p.seed[3];
  const auto uniform = [&] { const unsigned t = a ^ a << 11; a = b; b = c; c = d; d ^= d >> 19 ^ t ^ t >> 8; return ((d >> 8) + 1) * 0x1p-24f; };
  float3 position = p.position, direction = p.direction;
  float weight = p.weight;
  for (int k = 0; k < 12; ++k) {
    position = position + direction * -__logf(uniform());
    const float cosine = 2 * uniform() - 1, sine = sqrtf(1 - cosine * cosine), angle = 6.2831853f * uniform();
    direction = {sine * __cosf(angle), sine * __sinf(angle), cosine};
    weight *= albedo;
  }
  p.position = position; p.direction = direction; p.weight = weight;
  p.seed[0] = a; p.seed[1] = b; p.seed[2] = c; p.seed[3] = d;
}
SEPARATE(photons, Photon, count / 2, line(n, 128), 0.99f)

// A query over a request log, in a grid-stride loop: the total latency and size of one region's requests.
#define REQUEST(m) m(long long, time) m(unsigned long long, trace) m(unsigned, user) m(unsigned, bytes) m(float, latency) m(short, status) m(char, method) m(char, region)
TABLE(Request, REQUEST)
template <> Request sample(unsigned i) { return {1000LL * i, mixed(i), pick(i, 0, 9999), pick(i, 1, 4096), unit(i, 2), short(pick(i, 3, 20) ? 200 : 503), 0, char(pick(i, 4, 3))}; }
KERNEL log_query(Records log, unsigned n, long long since, float* latencies, unsigned long long* sizes) {
  float latency = 0;
  unsigned bytes = 0;
  for (unsigned i = self(); i < n; i += gridDim.x * blockDim.x)
    if (log[i].time >= since && log[i].region == 1 && log[i].status < 400) { latency += log[i].latency; bytes += log[i].bytes; }
  latency = warp_sum(latency);
  bytes = warp_sum(bytes);
  if (threadIdx.x % 32 == 0) { atomicAdd(latencies + blockIdx.x % 64, latency); atomicAdd(sizes + blockIdx.x % 64, (unsigned long long)bytes); }
}
SEPARATE(log_query, Request, count, line(n / 8, 128), n, 0LL, zeroed<float>(64), zeroed<unsigned long long>(64))

// Network packets: hash the five-tuple, and add the packet's length to its flow's counter.
using Address = unsigned char[6];
#define PACKET(m) m(Address, to_mac) m(Address, from_mac) m(unsigned short, kind) m(unsigned short, length) m(unsigned, from) m(unsigned, to) m(unsigned short, from_port) m(unsigned short, to_port) m(unsigned char, protocol) m(unsigned char, hops) m(unsigned short, checksum) m(unsigned, sequence) m(unsigned, flow)
TABLE(Packet, PACKET)
template <> Packet sample(unsigned i) { return {{}, {}, 0x800, (unsigned short)(64 + pick(i, 0, 1400)), mixed(i), mixed(~i), (unsigned short)pick(i, 1, 65536), 443, 6, 64, 0, i, 0}; }
KERNEL flows(Records packets, unsigned* bytes, unsigned buckets) {
  auto&& p = packets[self()];
  if (p.kind != 0x800 || p.hops == 0) return;
  const unsigned flow = mixed(mixed(p.from ^ mixed(p.to)) ^ (unsigned(p.from_port) << 16 | p.to_port) ^ p.protocol) & (buckets - 1);
  p.flow = flow;
  atomicAdd(bytes + flow, unsigned(p.length));
}
SEPARATE(flows, Packet, count, line(n, 512), zeroed<unsigned>(4096), 4096U)

// Quality control of DNA reads: count the G and C bases, and find where to trim the end.
using Letters = char[50];
#define READ(m) m(int, id) m(Letters, bases) m(Letters, quality) m(short, kept) m(short, gc)
TABLE(Read, READ)
template <> Read sample(unsigned i) {
  Read read{int(i)};
  for (int k = 0; k < 50; ++k) { read.bases[k] = "ACGT"[pick(i, k, 4)]; read.quality[k] = 33 + 40 - k / 2 - pick(i, 64 + k, 12); }
  return read;
}
KERNEL trim_reads(Records reads, int cutoff) {
  auto&& read = reads[self()];
  int sum = 0, best = 0, kept = 50, gc = 0;
  for (int k = 49; k >= 0; --k) {
    sum += cutoff - (read.quality[k] - 33);
    if (sum > best) { best = sum; kept = k; }
  }
  for (int k = 0; k < kept; ++k) gc += read.bases[k] == 'G' || read.bases[k] == 'C';
  read.kept = kept;
  read.gc = gc;
}
SEPARATE(trim_reads, Read, count / 8, line(n, 128), 15)

// A bank of biquad filters. Each thread filters 24 samples of one channel.
#define BIQUAD(m) m(float, b0) m(float, b1) m(float, b2) m(float, a1) m(float, a2) m(float, z1) m(float, z2)
TABLE(Biquad, BIQUAD)
template <> Biquad sample(unsigned i) { return {0.2f, 0.4f, 0.2f, -0.3f - 0.1f * unit(i, 0), 0.2f, 0, 0}; }
KERNEL filter_bank(Records filters, const float* __restrict__ in, float* __restrict__ out, unsigned n) {
  const unsigned i = self();
  auto&& f = filters[i];
  const float b0 = f.b0, b1 = f.b1, b2 = f.b2, a1 = f.a1, a2 = f.a2;
  float z1 = f.z1, z2 = f.z2;
  for (unsigned t = 0; t < 24; ++t) {
    const float x = in[t * n + i], y = b0 * x + z1;
    z1 = b1 * x - a1 * y + z2;
    z2 = b2 * x - a2 * y;
    out[t * n + i] = y;
  }
  f.z1 = z1; f.z2 = z2;
}
SEPARATE(filter_bank, Biquad, count / 4, line(n, 64), repeated<float>(24 * n, noise), zeroed<float>(24 * n), n)

// The AdamW optimiser, in a grid-stride loop.
#define PARAMETER(m) m(float, value) m(float, gradient) m(float, mean) m(float, variance)
TABLE(Parameter, PARAMETER)
template <> Parameter sample(unsigned i) { return {unit(i, 0), 0.1f + unit(i, 1), 0.1f, 0.1f}; }
KERNEL adam(Records parameters, unsigned n, float rate, float decay) {
  for (unsigned i = self(); i < n; i += gridDim.x * blockDim.x) {
    auto&& p = parameters[i];
    const float g = p.gradient, mean = 0.9f * p.mean + 0.1f * g, variance = 0.999f * p.variance + 0.001f * g * g;
    p.value -= rate * (mean / (sqrtf(variance) + 1e-8f) + decay * p.value);
    p.mean = mean;
    p.variance = variance;
  }
}
SEPARATE(adam, Parameter, count, line(n / 2, 512), n, 1e-3f, 1e-2f)

// Crop a lidar point cloud. Each warp reserves its part of the output with one atomic operation.
#define ECHO(m) m(double, time) m(float, x) m(float, y) m(float, z) m(unsigned short, intensity) m(unsigned char, ring) m(unsigned char, label)
TABLE(Echo, ECHO)
template <> Echo sample(unsigned i) { return {i * 1e-6, 100 * noise(i), 100 * noise(~i), 4 * unit(i, 0), (unsigned short)pick(i, 1, 4096), (unsigned char)(i % 64), 0}; }
KERNEL crop_cloud(Records cloud, float range, float4* kept, unsigned* sizes) {
  __shared__ unsigned size;
  if (threadIdx.x == 0) size = 0;
  __syncthreads();
  auto&& p = cloud[self()];
  const float x = p.x, y = p.y, z = p.z;
  const bool keep = x * x + y * y < range * range && z > 0.3f;
  const unsigned lane = threadIdx.x % 32, votes = __ballot_sync(~0U, keep);
  const unsigned first = __shfl_sync(~0U, lane == 0 ? atomicAdd(&size, __popc(votes)) : 0, 0);
  if (keep) kept[blockIdx.x * blockDim.x + first + __popc(votes & ((1U << lane) - 1))] = {x, y, z, p.intensity / 4096.0f};
  __syncthreads();
  if (threadIdx.x == 0) sizes[blockIdx.x] = size;
}
SEPARATE(crop_cloud, Echo, count, line(n, 256), 30.0f, zeroed<float4>(n), zeroed<unsigned>(n / 256))

// Weather: saturation adjustment by three Newton steps, in double precision.
#define AIR(m) m(double, u) m(double, v) m(double, w) m(double, temperature) m(double, pressure) m(double, vapour) m(double, cloud) m(double, rain) m(double, ice) m(double, heating)
TABLE(Air, AIR)
template <> Air sample(unsigned i) { return {5, 2, 0, 270.0 + 25 * unit(i, 0), 7e4 + 3e4 * unit(i, 1), 0.015 * unit(i, 2), 0.001 * unit(i, 3), 0, 0, 0}; }
KERNEL saturation(Records cells, double dt) {
  auto&& air = cells[self()];
  const double start = air.temperature, pressure = air.pressure, vapour = air.vapour, cloud = air.cloud;
  double condensed = 0;
  for (int k = 0; k < 3; ++k) {
    const double t = start + 2490 * condensed, partial = 610.78 * exp(17.27 * (t - 273.15) / (t - 35.86));
    const double limit = 0.622 * partial / (pressure - partial), slope = limit * 4098 / ((t - 35.86) * (t - 35.86));
    condensed += (vapour - condensed - limit) / (1 + 2490 * slope);
  }
  air.heating = 2490 * fmax(condensed, -cloud) / dt;
}
SEPARATE(saturation, Air, count / 2, line(n, 256), 10.0)

// Neutron cross-sections, as in XSBench: interpolate between two adjacent records at a random place.
#define SECTION(m) m(double, energy) m(double, total) m(double, elastic) m(double, absorption) m(double, fission) m(double, yield)
TABLE(Section, SECTION)
template <> Section sample(unsigned i) { return {i + 0.5 * unit(i, 0), unit(i, 1), unit(i, 2), unit(i, 3), unit(i, 4), unit(i, 5)}; }
KERNEL cross_section(Records grid, unsigned n, double* out) {
  const unsigned draw = mixed(self()), at = draw % (n - 1);
  auto&& low = grid[at];
  auto&& high = grid[at + 1];
  const double energy = low.energy + mixed(draw) * 0x1p-33, f = (energy - low.energy) / (high.energy - low.energy);
  const auto between = [f](double a, double b) { return a + f * (b - a); };
  out[self()] = (between(low.elastic, high.elastic) + between(low.fission, high.fission) * between(low.yield, high.yield) - between(low.absorption, high.absorption)) / (1 + between(low.total, high.total));
}
SEPARATE(cross_section, Section, count / 2, line(n, 256), n, zeroed<double>(n))

// The great-circle distance from each place to one target.
#define PLACE(m) m(float, latitude) m(float, longitude)
TABLE(Place, PLACE)
template <> Place sample(unsigned i) { return {3 * noise(i), 6 * noise(~i)}; }
KERNEL haversine(Records places, float latitude, float longitude, float* distances) {
  auto&& p = places[self()];
  const float a = sinf((p.latitude - latitude) / 2), b = sinf((p.longitude - longitude) / 2);
  distances[self()] = 12742 * asinf(fminf(1, sqrtf(a * a + cosf(latitude) * cosf(p.latitude) * b * b)));
}
SEPARATE(haversine, Place, count, line(n, 256), 0.9f, 0.1f, zeroed<float>(n))

// The assignment step of k-means, with 12 centres in shared memory.
using Features = float[16];
#define OBSERVATION(m) m(Features, feature) m(int, cluster) m(float, error)
TABLE(Observation, OBSERVATION)
template <> Observation sample(unsigned i) { Observation o{}; for (int k = 0; k < 16; ++k) o.feature[k] = unit(i, k) - 0.5f; return o; }
KERNEL k_means(Records points, const float* all_centres) {
  __shared__ float centres[12 * 16];
  if (threadIdx.x < 12 * 16) centres[threadIdx.x] = all_centres[threadIdx.x];
  __syncthreads();
  auto&& p = points[self()];
  float best = 1e30f;
  int nearest = 0;
  for (int c = 0; c < 12; ++c) {
    float distance = 0;
    for (int k = 0; k < 16; ++k) { const float d = p.feature[k] - centres[16 * c + k]; distance += d * d; }
    if (distance < best) { best = distance; nearest = c; }
  }
  p.cluster = nearest;
  p.error = best;
}
SEPARATE(k_means, Observation, count / 4, line(n, 256), filled<float>(12 * 16, noise))

// One round of shortest paths. One node in eight is in the frontier, and its edges lead anywhere.
#define NODE(m) m(float, distance) m(unsigned, proposal) m(int, parent) m(short, degree) m(bool, in_frontier) m(char, colour)
TABLE(Node, NODE)
template <> Node sample(unsigned i) { return {100 * unit(i, 0), ~0U, -1, short(1 + pick(i, 1, 4)), pick(i, 2, 8) == 0, 0}; }
KERNEL relax(Records nodes, const unsigned* targets, const float* lengths) {
  const unsigned i = self();
  if (!nodes[i].in_frontier) return;
  const float distance = nodes[i].distance;
  for (unsigned edge = 4 * i, end = edge + nodes[i].degree; edge < end; ++edge) {
    auto&& target = nodes[targets[edge]];
    const float through = distance + lengths[edge];
    if (through < target.distance) atomicMin(&target.proposal, __float_as_uint(through));
  }
}
SEPARATE(relax, Node, count / 2, line(n, 512), filled<unsigned>(4 * n, [=](unsigned e) { return mixed(e) & (n - 1); }), repeated<float>(4 * n, [](unsigned e) { return unit(e, 0); }))

// The last step of a sort: move each record to its place in a second array.
#define ORDER(m) m(long long, key) m(double, price) m(int, customer) m(int, quantity) m(float, discount) m(short, store) m(char, priority) m(char, status)
TABLE(Order, ORDER)
template <> Order sample(unsigned i) { return {mixed(i), 100.0 * unit(i, 0), int(i), 1, 0.05f, 3, 1, 'O'}; }
KERNEL sort_scatter(Records in, Records out, const unsigned* places) {
  auto&& from = in[self()];
  const Order o{from.key, from.price, from.customer, from.quantity, from.discount, from.store, from.priority, from.status};
  auto&& to = out[places[self()]];
  to.key = o.key; to.price = o.price; to.customer = o.customer; to.quantity = o.quantity;
  to.discount = o.discount; to.store = o.store; to.priority = o.priority; to.status = o.status;
}
SEPARATE(sort_scatter, Order, count / 4, line(n, 256), table(), permutation(n))

// Cosine similarity between a query and each embedding, with one warp per record.
using Embedding = float[32];
#define DOCUMENT(m) m(Embedding, embedding) m(float, norm) m(int, id)
TABLE(Document, DOCUMENT)
template <> Document sample(unsigned i) { Document d{{}, 3.2f, int(i)}; for (int k = 0; k < 32; ++k) d.embedding[k] = unit(i, k); return d; }
KERNEL similarity(Records documents, const float* query, float* scores) {
  const unsigned i = self() / 32, lane = threadIdx.x % 32;
  const float sum = warp_sum(documents[i].embedding[lane] * query[lane]);
  if (lane == 0) scores[i] = sum / documents[i].norm;
}
SEPARATE(similarity, Document, count / 8, line(32 * n, 256), filled<float>(32, noise), zeroed<float>(n))

// Lattice Boltzmann (D2Q9): stream from the neighbours, collide, and write to a second lattice.
using Populations = float[9];
#define SITE(m) m(Populations, f) m(int, solid)
TABLE(Site, SITE)
template <> Site sample(unsigned i) { Site s{{}, pick(i, 0, 50) == 0}; for (int k = 0; k < 9; ++k) s.f[k] = 0.1f + 0.02f * unit(i, k); return s; }
KERNEL lattice(Records in, Records out, unsigned width, unsigned height, float omega) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
  float f[9], density = 0, u = 0, v = 0;
#pragma unroll
  for (int k = 0; k < 9; ++k) {
    const int dx = k % 3 - 1, dy = k / 3 - 1;
    f[k] = in[((y - dy) & (height - 1)) * width + ((x - dx) & (width - 1))].f[k];
    density += f[k]; u += dx * f[k]; v += dy * f[k];
  }
  u /= density; v /= density;
  const bool solid = in[i].solid;
#pragma unroll
  for (int k = 0; k < 9; ++k) {
    const float along = 3 * ((k % 3 - 1) * u + (k / 3 - 1) * v), weight = k == 4 ? 4 / 9.0f : k % 2 ? 1 / 9.0f : 1 / 36.0f;
    const float settled = weight * density * (1 + along + along * along / 2 - 1.5f * (u * u + v * v));
    out[i].f[k] = solid ? f[8 - k] : f[k] + omega * (settled - f[k]);
  }
}
SEPARATE(lattice, Site, count / 2, plane(n, 32, 4), table(), width_of(n), n / width_of(n), 1.2f)

// ---- Alignment ----

// One radix-2 stage of an in-place FFT.
struct Complex { float re, im; };
struct alignas(8) AlignedComplex { float re, im; };
template <class C> C butterfly_input(unsigned i) { return {noise(i), noise(~i)}; }
template <class C> __global__ void butterfly(C* signal, unsigned span) {
  const unsigned k = self() & (span - 1), i = 2 * (self() - k) + k;
  float sine, cosine;
  __sincosf(-3.14159265f * k / span, &sine, &cosine);
  const C a = signal[i], b = signal[i + span], t{b.re * cosine - b.im * sine, b.re * sine + b.im * cosine};
  signal[i] = {a.re + t.re, a.im + t.im};
  signal[i + span] = {a.re - t.re, a.im - t.im};
}
RETYPE(butterfly, "align", Complex, AlignedComplex, count, line(n / 2, 256), 64U)

// Lennard-Jones and Coulomb forces from a list of 16 neighbours that are near in the array.
struct Ion { float x, y, z, charge; };
struct alignas(16) AlignedIon { float x, y, z, charge; };
template <class I> I pair_forces_input(unsigned i) { return {9 * unit(i, 0), 9 * unit(i, 1), 9 * unit(i, 2), noise(i)}; }
template <class I> __global__ void pair_forces(const I* __restrict__ ions, const short* __restrict__ offsets, float4* forces, unsigned n) {
  const unsigned i = self();
  const I own = ions[i];
  float3 force{};
  for (unsigned k = 0; k < 16; ++k) {
    const I other = ions[(i + offsets[k * n + i]) & (n - 1)];
    const float3 apart{own.x - other.x, own.y - other.y, own.z - other.z};
    const float r = rsqrtf(dot(apart, apart) + 0.5f), r2 = r * r, r6 = r2 * r2 * r2;
    force = force + apart * (r2 * (r6 * (48 * r6 - 24) + own.charge * other.charge * r));
  }
  forces[i] = {force.x, force.y, force.z, 0};
}
RETYPE(pair_forces, "align", Ion, AlignedIon, count / 2, line(n, 128), repeated<short>(16 * n, [](unsigned i) { return int(pick(i, 2, 400)) - 200; }), zeroed<float4>(n), n)

// Refit one level of a bounding volume hierarchy: each parent box encloses two children.
struct Bounds { float3 low; int first; float3 high; int size; };
struct alignas(16) AlignedBounds { float3 low; int first; float3 high; int size; };
template <class B> B refit_input(unsigned i) { return {point(i, 0, -1), int(4 * i), point(i, 3), 4}; }
template <class B> __global__ void refit(B* nodes, unsigned parents) {
  const B a = nodes[parents + 2 * self()], b = nodes[parents + 2 * self() + 1];
  nodes[self()] = {{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y), fminf(a.low.z, b.low.z)}, min(a.first, b.first),
                   {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y), fmaxf(a.high.z, b.high.z)}, a.size + b.size};
}
RETYPE(refit, "align", Bounds, AlignedBounds, count / 4 * 3, line(n / 3, 128), n / 3)

// Tone mapping of an HDR image. The alignment makes each pixel grow from 12 to 16 bytes.
struct Radiance { float red, green, blue; };
struct alignas(16) AlignedRadiance { float red, green, blue; };
template <class R> R tone_map_input(unsigned i) { return {4 * unit(i, 0), 4 * unit(i, 1), 4 * unit(i, 2)}; }
template <class R> __global__ void tone_map(const R* image, unsigned* screen, unsigned width, float exposure) {
  const unsigned i = (blockIdx.y * blockDim.y + threadIdx.y) * width + blockIdx.x * blockDim.x + threadIdx.x;
  const R pixel = image[i];
  const auto level = [=](float c) { c *= exposure; return unsigned(255 * __powf(__fdividef(c, 1 + c), 1 / 2.2f)); };
  screen[i] = level(pixel.red) | level(pixel.green) << 8 | level(pixel.blue) << 16 | 0xff000000U;
}
RETYPE(tone_map, "align", Radiance, AlignedRadiance, count, plane(n, 32, 8), zeroed<unsigned>(n), width_of(n), 1.5f)

// Rotate the sound field of a recording with eight 16-bit channels, in place.
struct Frame { short channel[8]; };
struct alignas(16) AlignedFrame { short channel[8]; };
template <class F> F rotate_field_input(unsigned i) { F frame; for (int k = 0; k < 8; ++k) frame.channel[k] = int(pick(i, k, 20000)) - 10000; return frame; }
template <class F> __global__ void rotate_field(F* frames, int cosine, int sine) {
  const F in = frames[self()];
  F out;
  for (int k = 0; k < 8; k += 2) {
    out.channel[k] = (in.channel[k] * cosine - in.channel[k + 1] * sine) >> 15;
    out.channel[k + 1] = (in.channel[k] * sine + in.channel[k + 1] * cosine) >> 15;
  }
  frames[self()] = out;
}
RETYPE(rotate_field, "align", Frame, AlignedFrame, count, line(n, 256), 31650, 8481)

// ---- The order of members ----

// Calibrate sensor readings and flag those that are out of range. The struct goes from 40 to 32 bytes.
struct Reading { char kind; long long time; short sensor; float raw; bool valid; float value; double total; };
struct SortedReading { long long time; double total; float raw, value; short sensor; char kind; bool valid; };
template <class R> R calibrate_input(unsigned i) { R r{}; r.kind = i % 3; r.time = i; r.sensor = pick(i, 0, 512); r.raw = 100 * unit(i, 1); return r; }
template <class R> __global__ void calibrate(R* readings, const float* gains, float drift) {
  R& r = readings[self()];
  const float value = r.raw * (1 + gains[r.sensor]) - drift * r.time;
  r.value = value;
  r.valid = value < 80 + 10 * r.kind;
  r.total += value;
}
RETYPE(calibrate, "reorder", Reading, SortedReading, count, line(n, 256), filled<float>(512, noise), 1e-6f)

// Each unit in a game scores a target that may be anywhere in the array. The struct goes from 44 to 32 bytes.
struct Unit { bool alive; float3 position; char team; float health; short armour; float range; char stance; int id; short ammunition; bool hidden; };
struct SortedUnit { float3 position; float health, range; int id; short armour, ammunition; bool alive; char team, stance; bool hidden; };
template <class U> U threat_input(unsigned i) { U u{}; u.alive = pick(i, 0, 10) != 0; u.position = point(i, 1, 50); u.team = pick(i, 4, 4); u.health = 1 + 99 * unit(i, 5); u.armour = 5; u.range = 30; u.ammunition = 20; return u; }
template <class U> __global__ void threat(const U* units, const unsigned* targets, float* scores) {
  const U &own = units[self()], &target = units[targets[self()]];
  float score = 0;
  if (own.alive && target.alive && !target.hidden && own.team != target.team) {
    const float3 apart = target.position - own.position;
    score = own.ammunition * own.range * rsqrtf(dot(apart, apart) + 1) / (target.health + target.armour);
  }
  scores[self()] = score;
}
RETYPE(threat, "reorder", Unit, SortedUnit, count / 2, line(n, 128), permutation(n), zeroed<float>(n))

// The yield of a bond, by six Newton steps. The struct goes from 48 to 32 bytes.
struct Bond { char rating; double price; short years; double coupon; bool callable; int issuer; double yield; };
struct SortedBond { double price, coupon, yield; int issuer; short years; char rating; bool callable; };
template <class B> B bond_yield_input(unsigned i) { B b{}; b.price = 90 + 20 * unit(i, 0); b.years = 2 + pick(i, 1, 19); b.coupon = 2 + 4 * unit(i, 2); return b; }
template <class B> __global__ void bond_yield(B* bonds) {
  B& bond = bonds[self()];
  const double coupon = bond.coupon, price = bond.price;
  const int years = bond.years;
  double rate = coupon / price;
  for (int step = 0; step < 6; ++step) {
    const double factor = 1 / (1 + rate);
    double discount = 1, value = 0, slope = 0;
    for (int year = 1; year <= years; ++year) { discount *= factor; value += coupon * discount; slope += year * coupon * discount; }
    rate += (value + 100 * discount - price) / ((slope + 100 * years * discount) * factor);
  }
  bond.yield = rate;
}
RETYPE(bond_yield, "reorder", Bond, SortedBond, count / 2, line(n, 256))

// ---- Padding of shared memory ----

// Flocking: each bird follows the eight birds after it in its block.
template <int words> struct Bird { float3 position, velocity; float speed, weight; float padding[words - 8]; };
template <> struct Bird<8> { float3 position, velocity; float speed, weight; };
template <int words> __global__ void flock(const float4* positions, const float4* velocities, float4* steering) {
  __shared__ Bird<words> birds[128];
  const float4 p = positions[self()], v = velocities[self()];
  const float3 position{p.x, p.y, p.z}, velocity{v.x, v.y, v.z};
  auto& own = birds[threadIdx.x];
  own.position = position; own.velocity = velocity; own.weight = p.w; own.speed = v.w;
  __syncthreads();
  float3 steer{};
  for (unsigned k = 1; k <= 8; ++k) {
    const auto& other = birds[(threadIdx.x + k) % 128];
    const float3 apart = other.position - position;
    steer = steer + (apart * 0.01f + other.velocity * other.speed - velocity) * __fdividef(other.weight, 1 + dot(apart, apart));
  }
  steering[self()] = {steer.x, steer.y, steer.z, 0};
}
inline float4 four_values(unsigned i) { return {unit(i, 0), unit(i, 1), unit(i, 2), unit(i, 3)}; }
PADDED(flock, 8, line(count, 128), repeated<float4>(count, four_values), repeated<float4>(count, four_values), zeroed<float4>())

// Running totals of short series. A block loads 64 series of 16 values, and each thread sums one.
template <int row> __global__ void running_totals(const float* in, float* out) {
  __shared__ float series[64][row];
  const unsigned first = blockIdx.x * 1024;
  for (unsigned k = threadIdx.x; k < 1024; k += 64) series[k / 16][k % 16] = in[first + k];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 16; ++k) series[threadIdx.x][k] = sum += series[threadIdx.x][k];
  __syncthreads();
  for (unsigned k = threadIdx.x; k < 1024; k += 64) out[first + k] = series[k / 16][k % 16];
}
PADDED(running_totals, 16, line(count / 16, 64), repeated<float>(count, noise), zeroed<float>())

// A batch of products of 16 by 16 matrices, with one block per product.
template <int row> __global__ void batched_product(const float* a, const float* b, float* c) {
  __shared__ float tiles[32][row];
  const unsigned x = threadIdx.x, y = threadIdx.y, i = blockIdx.x * 256 + y * 16 + x;
  tiles[y][x] = a[i];
  tiles[16 + y][x] = b[i];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 16; ++k) sum += tiles[y][k] * tiles[16 + k][x];
  c[i] = sum;
}
PADDED(batched_product, 16, Grid(count / 256, dim3(16, 16)), repeated<float>(count, noise), repeated<float>(count, noise), zeroed<float>())

static_assert(sizeof(Reading) == 40 && sizeof(SortedReading) == 32 && sizeof(Unit) == 44 && sizeof(SortedUnit) == 32);
static_assert(sizeof(Bond) == 48 && sizeof(SortedBond) == 32 && sizeof(Rigid) == 200);

int main(int argc, char** argv) { return run_pair(argc, argv); }
