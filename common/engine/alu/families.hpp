#pragma once

// What the files of this folder share.

#include <bit>
#include <cmath>
#include <type_traits>

#include "engine/alu/alu.hpp"

namespace structlings::engine::alu {

using ptx::Instruction;
using ptx::Mode;
using ptx::Op;
using ptx::Type;
using Bits = std::uint64_t;
using Word = std::uint32_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

Compute select_move(const Instruction& instruction);
Compute select_compare(const Instruction& instruction);
Compute select_convert(const Instruction& instruction);
Compute select_float(const Instruction& instruction);
Compute select_half(const Instruction& instruction);
Compute select_integer(const Instruction& instruction);
Compute select_bits(const Instruction& instruction);

/// Sets the first result from as many sources as `function` takes.
template <class Function>
[[gnu::always_inline]] inline void each_lane(const Operands& operands, Function function) {
  Bits* const out = operands.results[0]->data();
  const auto [a, b, c, d, e] = operands.sources;
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (unsigned i = 0; i < warp_size; ++i) {
    if constexpr (std::is_invocable_v<Function, Bits>) {
      out[i] = function((*a)[i]);
    } else if constexpr (std::is_invocable_v<Function, Bits, Bits>) {
      out[i] = function((*a)[i], (*b)[i]);
    } else if constexpr (std::is_invocable_v<Function, Bits, Bits, Bits>) {
      out[i] = function((*a)[i], (*b)[i], (*c)[i]);
    } else {
      out[i] = function((*a)[i], (*b)[i], (*c)[i], (*d)[i]);
    }
  }
}

/// Likewise, in a form that the compiler vectorises. With a `Word` as the unit, it also runs on the
/// upper half of each lane, which means nothing: that is quicker than picking out the lower halves.
template <class Unit, class Function>
[[gnu::always_inline]] inline void each_unit(const Operands& operands, Function function) {
  using Alias [[gnu::may_alias]] = Unit;
  const auto source = [&](unsigned i) {
    return reinterpret_cast<const Alias*>(operands.sources[i]);
  };
  const Alias *const a = source(0), *const b = source(1), *const c = source(2);
  auto* const out = reinterpret_cast<Alias*>(operands.results[0]);
#ifndef __clang__
#pragma GCC ivdep
#endif
#pragma GCC unroll 8
  for (unsigned i = 0; i < sizeof(Row) / sizeof(Unit); ++i) out[i] = function(a[i], b[i], c[i]);
}

#ifdef __x86_64__
template <class Loop>
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(const Instruction& in,
                                                         const Operands& operands) {
  Loop()(in, operands);
}
#endif

/// The commonest instructions repay a second copy, for processors that have wider vectors.
template <class Loop>
Compute widest(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return with_avx2<Loop>;
#endif
  return loop;
}

// Each makes a `Compute` from a lambda, which may use `in`, the instruction, and `extend`.
#define LOOP(each, ...)                                                  \
  []([[maybe_unused]] const Instruction& in, const Operands& operands) { \
    [[maybe_unused]] const Extend extend(in.type);                       \
    each(operands, __VA_ARGS__);                                         \
  }
#define LANEWISE(...) (+LOOP(each_lane, __VA_ARGS__))
#define WIDELY(...) widest(LOOP(each_unit<Bits>, __VA_ARGS__))
#define WORDWISE(...) widest(LOOP(each_unit<Word>, __VA_ARGS__))

inline Wide value_of(Bits bits, const Extend& type) { return Wide{type.rank(bits)} - type.sign; }

template <class Float>
Float as(Bits bits) {
  return std::bit_cast<Float>(std::conditional_t<sizeof(Float) == 4, Word, Bits>(bits));
}

/// A card has one single-precision NaN, whatever went in.
inline Word bits_of(float value) {
  return std::isnan(value) ? 0x7FFFFFFFU : std::bit_cast<std::uint32_t>(value);
}
inline Bits bits_of(double value) { return std::bit_cast<Bits>(value); }

Word half_as_float(Bits bits);

/// Turns a subnormal number into a zero of its sign.
inline Bits flush(Bits bits, Type type) {
  const Bits exponent = type == Type::f32 ? 0x7F800000 : Bits{0x7FF} << 52;
  const Bits sign = Bits{1} << (type == Type::f32 ? 31 : 63);
  return (bits & exponent) == 0 ? bits & sign : bits;
}

}  // namespace structlings::engine::alu
