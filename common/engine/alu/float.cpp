// Floating-point arithmetic. The host's is IEEE 754 too, so correctly rounded instructions are
// exact. Approximate ones get the host's more accurate value.

#include <algorithm>
#include <cfenv>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

class RoundingScope {
 public:
  explicit RoundingScope(ptx::Rounding rounding) : changed_(rounding != ptx::Rounding::nearest) {
    if (rounding == ptx::Rounding::zero) std::fesetround(FE_TOWARDZERO);
    if (rounding == ptx::Rounding::down) std::fesetround(FE_DOWNWARD);
    if (rounding == ptx::Rounding::up) std::fesetround(FE_UPWARD);
  }
  RoundingScope(const RoundingScope&) = delete;
  RoundingScope& operator=(const RoundingScope&) = delete;
  ~RoundingScope() {
    if (changed_) std::fesetround(FE_TONEAREST);
  }

 private:
  bool changed_;
};

/// A NaN loses to a number, and -0 is below +0.
template <class F>
Bits extreme(F a, F b, bool largest) {
  if (std::isnan(a) || std::isnan(b)) return bits_of(std::isnan(a) ? b : a);
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  return bits_of(a_is_less == largest ? b : a);
}

/// div.approx multiplies by a reciprocal, which is flushed to zero for a huge divisor.
Bits approximate_quotient(Bits a, Bits b) {
  const float divisor = as<float>(b);
  return bits_of(std::fabs(divisor) > 0x1p126F ? as<float>(a) * std::copysign(0.0F, divisor)
                                               : as<float>(a) / divisor);
}

#define UNARY(expression)          \
  LANEWISE([](Bits bits) {         \
    const F a = as<F>(bits);       \
    return bits_of(F(expression)); \
  })
#define BINARY(expression)                       \
  LANEWISE([](Bits first, Bits second) {         \
    const F a = as<F>(first), b = as<F>(second); \
    return Bits{expression};                     \
  })

/// One of the four commonest operations, which are functions of three numbers.
template <class F, class Operation>
Compute common(Operation) {
  const auto lane = [](Bits a, Bits b, Bits c) {
    return bits_of(Operation()(as<F>(a), as<F>(b), as<F>(c)));
  };
  if constexpr (sizeof(F) == 4) {
    return WORDWISE(decltype(lane)());
  } else {
    return WIDELY(decltype(lane)());
  }
}

template <class F>
Compute select_for(const Instruction& instruction) {
  constexpr Bits sign = Bits{1} << (8 * sizeof(F) - 1);
  // clang-format off
  switch (instruction.op) {
    case Op::add: return common<F>([](F a, F b, F) { return a + b; });
    case Op::sub: return common<F>([](F a, F b, F) { return a - b; });
    case Op::mul: return common<F>([](F a, F b, F) { return a * b; });
    case Op::min: return BINARY(extreme(a, b, false));
    case Op::max: return BINARY(extreme(a, b, true));
    case Op::fma:
    case Op::mad: return common<F>([](F a, F b, F c) { return std::fma(a, b, c); });
    case Op::div:
      if (instruction.approximate) return LANEWISE(approximate_quotient);
      return BINARY(bits_of(a / b));
    case Op::abs: return UNARY(std::fabs(a));
    case Op::neg: return UNARY(-a);
    case Op::copysign: return LANEWISE([](Bits a, Bits b) { return (a & sign) | (b & ~sign); });
    case Op::rcp: return UNARY(1 / a);
    case Op::sqrt: return UNARY(std::sqrt(a));
    case Op::rsqrt: return UNARY(1 / std::sqrt(double{a}));
    case Op::sin: return UNARY(std::sin(a));
    case Op::cos: return UNARY(std::cos(a));
    case Op::lg2: return UNARY(std::log2(a));
    case Op::ex2: return UNARY(std::exp2(a));
    case Op::tanh: return UNARY(std::tanh(a));
    default: return nullptr;
  }
  // clang-format on
}

Compute select_plain(const Instruction& instruction) {
  return instruction.type == Type::f32 ? select_for<float>(instruction)
                                       : select_for<double>(instruction);
}

template <class F>
Bits into_unit_range(Bits bits) {
  const F value = as<F>(bits);
  return bits_of(value > 0 ? std::min<F>(value, 1) : F{0});
}

}  // namespace

void with_float_modifiers(Compute plain, const Instruction& in, const Operands& operands) {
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
  {
    const RoundingScope rounding(in.rounding);
    plain(in, adjusted);
  }
  if (!ptx::is_float(in.type) || (!in.saturate && !flushes(in.type))) return;
  for (Bits& result : *operands.results[0]) {
    if (flushes(in.type)) result = flush(result, in.type);
    if (!in.saturate) continue;
    result =
        in.type == Type::f32 ? into_unit_range<float>(result) : into_unit_range<double>(result);
  }
}

Compute select_float(const Instruction& instruction) {
  const Compute plain = select_plain(instruction);
  if (plain == nullptr || (!instruction.flush_subnormals && !instruction.saturate &&
                           instruction.rounding == ptx::Rounding::nearest)) {
    return plain;
  }
  return [](const Instruction& in, const Operands& operands) {
    with_float_modifiers(select_plain(in), in, operands);
  };
}

}  // namespace structlings::engine::alu
