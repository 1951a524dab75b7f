// Floating-point arithmetic. The host's is IEEE 754 too, so correctly rounded instructions are
// exact. Approximate ones get the host's more accurate value.

#include <algorithm>
#include <cfenv>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

void round_towards(ptx::Rounding direction) {
  using enum ptx::Rounding;
  std::fesetround(direction == zero   ? FE_TOWARDZERO
                  : direction == down ? FE_DOWNWARD
                  : direction == up   ? FE_UPWARD
                                      : FE_TONEAREST);
}

/// A NaN loses to a number, and -0 is below +0.
template <class F>
F extreme(F a, F b, bool largest) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  return a_is_less == largest ? b : a;
}

/// div.approx multiplies by a reciprocal, which is flushed to zero for a huge divisor.
Bits approximate_quotient(Bits a, Bits b) {
  const float divisor = as<float>(b);
  return bits_of(std::fabs(divisor) > 0x1p126F ? as<float>(a) * std::copysign(0.0F, divisor)
                                               : as<float>(a) / divisor);
}

#define OF_A_AND_B(expression)                                    \
  LANEWISE([](Bits first, Bits second) {                          \
    [[maybe_unused]] const F a = as<F>(first), b = as<F>(second); \
    return bits_of(F(expression));                                \
  })

/// One of the four commonest operations, which are functions of three numbers.
template <class F, class Operation>
Compute common(Operation) {
  const auto lane = [](Bits a, Bits b, Bits c) {
    return bits_of(Operation()(as<F>(a), as<F>(b), as<F>(c)));
  };
  return widest(LOOP(each_unit<decltype(bits_of(F()))>, decltype(lane)()));
}

template <class F>
Compute select_for(const Instruction& instruction) {
  constexpr Bits sign = Bits{1} << (8 * sizeof(F) - 1);
  // clang-format off
  switch (instruction.op) {
    case Op::add: return common<F>([](F a, F b, F) { return a + b; });
    case Op::sub: return common<F>([](F a, F b, F) { return a - b; });
    case Op::mul: return common<F>([](F a, F b, F) { return a * b; });
    case Op::min: return OF_A_AND_B(extreme(a, b, false));
    case Op::max: return OF_A_AND_B(extreme(a, b, true));
    case Op::fma:
    case Op::mad: return common<F>([](F a, F b, F c) { return std::fma(a, b, c); });
    case Op::div:
      if (instruction.approximate) return LANEWISE(approximate_quotient);
      return OF_A_AND_B(a / b);
    case Op::abs: return OF_A_AND_B(std::fabs(a));
    case Op::neg: return OF_A_AND_B(-a);
    case Op::copysign: return LANEWISE([](Bits a, Bits b) { return (a & sign) | (b & ~sign); });
    case Op::rcp: return OF_A_AND_B(1 / a);
    case Op::sqrt: return OF_A_AND_B(std::sqrt(a));
    case Op::rsqrt: return OF_A_AND_B(1 / std::sqrt(double{a}));
    case Op::sin: return OF_A_AND_B(std::sin(a));
    case Op::cos: return OF_A_AND_B(std::cos(a));
    case Op::lg2: return OF_A_AND_B(std::log2(a));
    case Op::ex2: return OF_A_AND_B(std::exp2(a));
    case Op::tanh: return OF_A_AND_B(std::tanh(a));
    default: return nullptr;
  }
  // clang-format on
}

Compute select_plain(const Instruction& instruction) {
  if (instruction.op == Op::cvt) return select_convert(instruction);
  return instruction.type == Type::f32 ? select_for<float>(instruction)
                                       : select_for<double>(instruction);
}

template <class F>
Bits into_unit_range(Bits bits) {
  const F value = as<F>(bits);
  return bits_of(value > 0 ? std::min<F>(value, 1) : F{0});
}

/// Computes with the instruction's rounding direction, flushing and saturation.
void with_modifiers(const Instruction& in, const Operands& operands) {
  // In cvt, .ftz concerns single precision alone.
  const auto flushes = [&](Type type) {
    return in.flush_subnormals && (in.op != Op::cvt || type == Type::f32);
  };
  Operands adjusted = operands;
  std::array<Row, 3> flushed;
  const Type source_type = in.op == Op::cvt ? in.source_type : in.type;
  for (unsigned i = 0; flushes(source_type) && i < flushed.size(); ++i) {
    each_lane({.results = {&flushed[i]}, .sources = {operands.sources[i]}},
              [=](Bits a) { return flush(a, source_type); });
    adjusted.sources[i] = &flushed[i];
  }
  if (in.rounding != ptx::Rounding::nearest) round_towards(in.rounding);
  select_plain(in)(in, adjusted);
  if (in.rounding != ptx::Rounding::nearest) round_towards(ptx::Rounding::nearest);
  if (!ptx::is_float(in.type) || (!in.saturate && !flushes(in.type))) return;
  for (Bits& result : *operands.results[0]) {
    if (flushes(in.type)) result = flush(result, in.type);
    if (!in.saturate) continue;
    result =
        in.type == Type::f32 ? into_unit_range<float>(result) : into_unit_range<double>(result);
  }
}

}  // namespace

Compute select_float(const Instruction& instruction) {
  const Compute plain = select_plain(instruction);
  const bool is_modified = instruction.flush_subnormals || instruction.saturate ||
                           instruction.rounding != ptx::Rounding::nearest;
  return plain != nullptr && is_modified ? with_modifiers : plain;
}

}  // namespace structlings::engine::alu
