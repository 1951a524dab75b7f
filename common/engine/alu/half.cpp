// Half precision, alone and in pairs. A long double holds every sum and product of halves exactly,
// so each result is rounded once.

#include <algorithm>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

using Real = long double;
using ptx::Rounding;

constexpr Bits half_sign = 0x8000, half_infinity = 0x7C00, half_nan = 0x7FFF, half_one = 0x3C00;

Real from_half(Bits bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31), fraction = static_cast<int>(bits & 1023);
  const Real size = exponent == 31  ? (fraction == 0 ? HUGE_VALL : std::nanl(""))
                    : exponent == 0 ? std::ldexp(Real(fraction), -24)
                                    : std::ldexp(Real(fraction + 1024), exponent - 25);
  return (bits & half_sign) != 0 ? -size : size;
}

Real whole(Real value, Rounding rounding) {
  if (rounding == Rounding::zero) return std::trunc(value);
  if (rounding == Rounding::down) return std::floor(value);
  return rounding == Rounding::up ? std::ceil(value) : std::nearbyint(value);
}

Bits to_half(Real value, const Instruction& in) {
  if (in.saturate) value = value > 0 ? std::min<Real>(value, 1) : 0;
  if (std::isnan(value)) return half_nan;
  const Bits sign = std::signbit(value) ? half_sign : 0;
  if (std::isinf(value)) return sign | half_infinity;
  const int exponent = std::max(std::ilogb(value), -14);
  // A fraction that rounds up to 2 carries into the exponent.
  const auto steps =
      static_cast<Bits>(std::fabs(whole(std::ldexp(value, 10 - exponent), in.rounding)));
  const Bits size = (static_cast<Bits>(exponent + 14) << 10) + steps;
  const bool inward =
      in.rounding == Rounding::zero || in.rounding == (sign != 0 ? Rounding::up : Rounding::down);
  return sign | std::min(size, inward ? half_infinity - 1 : half_infinity);
}

Bits compare_halves(const Instruction& in, Real a, Real b) {
  const unsigned outcome = a < b    ? ptx::less
                           : a == b ? ptx::equal
                           : a > b  ? ptx::greater
                                    : ptx::unordered;
  return (in.outcomes & outcome) != 0 ? 1 : 0;
}

Bits compute_half(const Instruction& in, Real a, Real b, Real c) {
  // clang-format off
  switch (in.op) {
    case Op::add: return to_half(a + b, in);
    case Op::sub: return to_half(a - b, in);
    case Op::mul: return to_half(a * b, in);
    case Op::fma: return to_half(a * b + c, in);
    case Op::abs: return to_half(std::fabs(a), in);
    case Op::neg: return to_half(-a, in);
    case Op::setp: return compare_halves(in, a, b);
    default: return compare_halves(in, a, b) * half_one;
  }
  // clang-format on
}

void compute_halves(const Instruction& in, const Operands& operands) {
  each_lane(operands, [&](Bits a, Bits b, Bits c) {
    const auto part = [&](unsigned shift) {
      return compute_half(in, from_half(a >> shift), from_half(b >> shift), from_half(c >> shift))
             << shift;
    };
    return part(0) | (in.type == Type::f16x2 ? part(16) : 0);
  });
}

Real source_value(Bits bits, Type type) {
  if (type == Type::f16) return from_half(bits);
  if (ptx::is_float(type)) return type == Type::f32 ? as<float>(bits) : as<double>(bits);
  return static_cast<Real>(value_of(bits, Extend(type)));
}

void convert_to_half(const Instruction& in, const Operands& operands) {
  each_lane(operands, [&](Bits a) {
    const Real value = source_value(a, in.source_type);
    return to_half(in.to_integer ? whole(value, in.rounding) : value, in);
  });
}

}  // namespace

Word half_as_float(Bits bits) { return bits_of(static_cast<float>(from_half(bits))); }

Compute select_half(const Instruction& instruction) {
  if (instruction.flush_subnormals || instruction.result_count != 1 ||
      instruction.mode != Mode::none) {
    return nullptr;
  }
  switch (instruction.op) {
    case Op::cvt:
      if (instruction.source_count != 1 || instruction.type == Type::f16x2 ||
          instruction.source_type == Type::f16x2 || instruction.source_type == Type::none) {
        return nullptr;
      }
      return instruction.type == Type::f16 ? convert_to_half : select_float(instruction);
    case Op::set:
      return instruction.type == instruction.source_type ? compute_halves : nullptr;
    case Op::setp:
      return instruction.type == Type::f16 ? compute_halves : nullptr;
    case Op::add:
    case Op::sub:
    case Op::mul:
    case Op::fma:
    case Op::abs:
    case Op::neg:
      return compute_halves;
    default:
      return nullptr;
  }
}

}  // namespace structlings::engine::alu
