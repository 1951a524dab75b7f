// The interpreter's short cuts must give the results that each thread would get by itself.

#include <cstring>
#include <string>

#include "engine/executor/executor.hpp"
#include "judge/catch.hpp"

namespace structlings::engine {
namespace {

/// Every kernel begins with this, and ends by storing `%result` in its thread's element of `out`.
constexpr std::string_view start = R"(
  .global .align 8 .u64 out[1024];
  .global .align 16 .b8 in[16] = {0x80, 0x81, 2, 0x83, 4, 5, 6, 0x87, 8, 9, 10, 11, 12, 13, 14, 15};
  .global .u32 other = 7;
  .entry run(.param .u32 seven) {
    .reg .pred %p<4>;
    .reg .b32 %r<9>, %thread, %block, %size, %index;
    .reg .b64 %d<9>, %result, %place;
    mov.u32 %thread, %tid.x;
    mov.u32 %block, %ctaid.x;
    mov.u32 %size, %ntid.x;
    mad.lo.u32 %index, %block, %size, %thread;
)";
constexpr std::string_view finish = R"(
    mov.u64 %place, out;
    mad.wide.u32 %place, %index, 8, %place;
    st.global.u64 [%place], %result;
  })";

struct Thread {
  std::uint64_t block, in_block, index;
};

/// Traces the warps of one index from their first access, as the check of unwritten memory may.
struct Tracer final : Observer {
  Needs needs(const Launch&) const override { return Needs::accesses({Space::global}); }
  void on_access(const Access& access) override {
    if (access.step.warp.index == warp) access.step.warp.traced = true;
  }
  unsigned warp = 0;
};

/// Runs blocks that end in a partial warp, with each warp traced in turn and then with none.
template <class Expected>
void check_kernel(const std::string& body, Expected expected) {
  constexpr std::uint32_t blocks = 3, threads = 70, seven = 7;
  const std::string text = std::string(start) + body + std::string(finish);
  for (unsigned traced = 0; traced < 4; ++traced) {
    Engine engine;
    Tracer tracer;
    tracer.warp = traced;
    engine.observers.add(tracer);
    Program program({.ptx = text}, engine.memory, {});
    Launch launch{
        .kernel = &program.kernel("run"), .grid = {blocks, 1, 1}, .block = {threads, 1, 1}};
    launch.arguments.resize(sizeof seven);
    std::memcpy(launch.arguments.data(), &seven, sizeof seven);
    CAPTURE(body, traced);
    REQUIRE(Executor(engine, launch).run() == Failure::none);

    std::vector<std::uint64_t> results(blocks * threads), right;
    std::memcpy(results.data(), program.variable("out")->bytes, 8 * results.size());
    for (std::uint64_t i = 0; i < results.size(); ++i)
      right.push_back(expected(Thread{i / threads, i % threads, i}));
    CHECK(results == right);
  }
}

void check_kernel_gives(const std::string& body, std::uint64_t value) {
  check_kernel(body, [=](Thread) { return value; });
}

TEST_CASE("values of the launch, the block and the warp are right in a frame that is used again") {
  const std::string meeting = GENERATE("", "bar.sync 0;");
  check_kernel("ld.global.u32 %r1, [other];" + meeting + R"(
    ld.param.u32 %r2, [seven];
    bfi.b32 %r3, %r2, 0, 20, 4;
    mad.lo.u32 %r4, %block, 1000, %r3;
    mad.lo.u32 %r5, %thread, %r2, %r1;
    add.u32 %r6, %r4, %r5;
    cvt.u64.u32 %result, %r6;)",
               [](Thread t) { return (7 << 20) + 1000 * t.block + 7 * t.in_block + 7; });
}

TEST_CASE("a register that is written twice starts afresh in every warp") {
  check_kernel_gives("mov.u64 %result, 1; add.u64 %result, %result, 2;", 3);
}

TEST_CASE("the clock is read anew by every warp") {
  check_kernel("mov.u64 %d1, %clock64; shr.u64 %result, %d1, 10;",
               [](Thread t) { return 3 * t.block + t.in_block / 32 + 1; });
}

TEST_CASE("lanes that wait or are not chosen keep their registers") {
  check_kernel(R"(
    mov.u64 %result, 0;
    and.b32 %r1, %index, 7;
  again:
    add.u64 %result, %result, 3;
    setp.ne.u32 %p1, %r1, 0;
    sub.u32 %r1, %r1, 1;
    @%p1 bra again;
    setp.lt.u32 %p2, %thread, 40;
    @!%p2 add.u64 %result, %result, 100;)",
               [](Thread t) { return 3 * (t.index % 8 + 1) + (t.in_block < 40 ? 0 : 100); });
}

TEST_CASE(
    "a value that is read after a branch, a shuffle or a guarded write outlasts other lanes") {
  check_kernel(R"(
    and.b32 %r1, %index, 3;
  again:
    add.u32 %r2, %r1, 10;
    mul.lo.u32 %r3, %r2, 2;
    sub.u32 %r1, %r1, 1;
    setp.ge.s32 %p1, %r1, 1;
    @%p1 bra again;
    shfl.sync.bfly.b32 %r4, %r3, 1, 31, -1;
    setp.gt.u32 %p2, %r2, 10;
    @%p2 mov.u32 %r3, 0;
    mad.lo.u32 %r5, %r4, 100, %r3;
    cvt.u64.u32 %result, %r5;)",
               [](Thread t) { return t.index % 4 == 0   ? 2220
                                     : t.index % 4 == 1 ? 2000
                                                        : 2200; });
}

TEST_CASE("one load follows its pointer from variable to variable, and into its own frame") {
  check_kernel(R"(
    .local .u32 own;
    st.local.u32 [own], %index;
    cvta.local.u64 %d1, own;
    setp.eq.u32 %p1, %block, 1;
    selp.u64 %d2, other, %d1, %p1;
    setp.eq.u32 %p2, %thread, 33;
    selp.u64 %d3, in + 8, %d2, %p2;
    bar.sync 0;
    ld.u32 %result, [%d3];)",
               [](Thread t) { return t.in_block == 33 ? 0x0B0A0908
                                     : t.block == 1   ? 7
                                                      : t.index; });
}

TEST_CASE("loads widen by their type, and stores touch only their own bytes") {
  check_kernel_gives("ld.global.u8 %result, [in];", 0x80);
  check_kernel_gives("ld.global.s8 %result, [in];", 0xFFFFFFFFFFFFFF80);
  check_kernel_gives("ld.global.s16 %result, [in];", 0xFFFFFFFFFFFF8180);
  check_kernel_gives("ld.global.u32 %result, [in];", 0x83028180);
  check_kernel_gives("ld.global.s32 %result, [in];", 0xFFFFFFFF83028180);
  check_kernel_gives("ld.global.v2.u64 {%d1, %result}, [in];", 0x0F0E0D0C0B0A0908);
  check_kernel_gives("st.global.v2.u8 [in+2], {-1, 0}; ld.global.u64 %result, [in];",
                     0x8706050400FF8180);
}

TEST_CASE("a 32-bit instruction ignores the upper halves of its sources") {
  // This leaves 2^32 + index in the row of a 32-bit register.
  const std::string carry = "add.u32 %r1, %index, 0xFFFFFFFF; add.u32 %r1, %r1, 1;";
  const std::string widen = "cvt.u64.u32 %result, %r2;";
  check_kernel(carry + "shl.b32 %r2, 3, %r1;" + widen,
               [](Thread t) { return t.index < 32 ? 3U << t.index : 0; });
  check_kernel(carry + "shr.u32 %r2, -8, %r1;" + widen,
               [](Thread t) { return t.index < 32 ? 0xFFFFFFF8U >> t.index : 0; });
  check_kernel(carry + "shr.s32 %r2, -8, %r1;" + widen,
               [](Thread t) { return t.index < 3 ? 0U - (8 >> t.index) : ~0U; });
  check_kernel(carry + "shl.b64 %result, 3, %r1;",
               [](Thread t) { return t.index < 64 ? std::uint64_t{3} << t.index : 0; });
  check_kernel(carry + "setp.lt.u32 %p1, %r1, 100; selp.u64 %result, 5, 6, %p1;",
               [](Thread t) { return t.index < 100 ? 5 : 6; });
}

}  // namespace
}  // namespace structlings::engine
