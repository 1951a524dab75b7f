// cvt, between any two of the integer and floating-point types.

#include <algorithm>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

double real_of(Bits bits, Type type) {
  if (type == Type::f16) return as<float>(half_as_float(bits));
  return type == Type::f32 ? as<float>(bits) : as<double>(bits);
}

template <class T>
Bits to_float(T value, Type type) {
  return type == Type::f32 ? bits_of(static_cast<float>(value))
                           : bits_of(static_cast<double>(value));
}

Bits saturated(Wide value, const Extend& type) {
  return static_cast<Bits>(std::clamp<Wide>(value, -Wide{type.sign}, type.mask - type.sign));
}

void integer_to_float(const Instruction& in, const Operands& operands) {
  const Extend from(in.source_type);
  const Type type = in.type;
  if (in.source_type == Type::u64) {
    return each_lane(operands, [=](Bits a) { return to_float(a, type); });
  }
  each_lane(operands, [=](Bits a) { return to_float(static_cast<std::int64_t>(from(a)), type); });
}

void float_to_float(const Instruction& in, const Operands& operands) {
  each_lane(operands, [&](Bits a) {
    const double value = real_of(a, in.source_type);
    return to_float(in.to_integer ? std::nearbyint(value) : value, in.type);
  });
}

void float_to_integer(const Instruction& in, const Operands& operands) {
  const Extend to(in.type);
  // PTX defines what a NaN becomes.
  const Bits from_nan = in.source_type == Type::f64 || to.bits == 64 ? to(to.mask / 2 + 1) : 0;
  each_lane(operands, [&](Bits a) {
    const double value = std::nearbyint(real_of(a, in.source_type));
    if (std::isnan(value)) return from_nan;
    if (std::fabs(value) < 0x1p62) return saturated(static_cast<std::int64_t>(value), to);
    return saturated(static_cast<Wide>(std::clamp(value, -0x1p65, 0x1p65)), to);
  });
}

}  // namespace

Compute select_convert(const Instruction& instruction) {
  if (instruction.source_type == Type::none || instruction.source_count != 1) return nullptr;
  if (ptx::is_float(instruction.source_type)) {
    return ptx::is_float(instruction.type) ? float_to_float : float_to_integer;
  }
  if (ptx::is_float(instruction.type)) return integer_to_float;
  if (!instruction.saturate) {
    return WIDELY(
        [=, from = Extend(in.source_type)](Bits a, Bits, Bits) { return extend(from(a)); });
  }
  return LANEWISE(
      [=, from = Extend(in.source_type)](Bits a) { return saturated(value_of(a, from), extend); });
}

}  // namespace structlings::engine::alu
