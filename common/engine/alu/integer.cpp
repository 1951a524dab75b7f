// Integer arithmetic. The low bits of a sum or product do not depend on the width or the sign,
// so those are computed in 64 bits for every type.

#include <algorithm>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

Bits high_product(Bits a, Bits b, const Extend& type) {
  if (type.bits < 64) return type(a) * type(b) >> type.bits;
  return UnsignedWide(value_of(a, type)) * UnsignedWide(value_of(b, type)) >> 64;
}

/// PTX leaves division by zero open; a card gives all ones.
Bits divide(Bits a, Bits b, const Extend& type, bool remainder) {
  const Bits x = type(a), y = type(b);
  if (y == 0) return ~Bits{0};
  if (type.sign == 0) return remainder ? x % y : x / y;
  if (y == ~Bits{0}) return remainder ? 0 : 0 - x;  // the host traps on the lowest value over -1
  const auto signed_x = static_cast<std::int64_t>(x), signed_y = static_cast<std::int64_t>(y);
  return remainder ? signed_x % signed_y : signed_x / signed_y;
}

Bits product_24(Bits a, Bits b, const Instruction& in) {
  const Bits sign = ptx::is_signed(in.type) ? 1 << 23 : 0;
  const auto narrow = [=](Bits bits) { return ((bits & low_bits(24)) ^ sign) - sign; };
  return narrow(a) * narrow(b) >> (in.mode == Mode::hi ? 16 : 0);
}

Bits dot_of_bytes(Bits a, Bits b, const Instruction& in) {
  const Extend first(ptx::is_signed(in.type) ? Type::s8 : Type::u8);
  const Extend second(ptx::is_signed(in.source_type) ? Type::s8 : Type::u8);
  Bits sum = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) sum += first(a >> shift) * second(b >> shift);
  return sum;
}

/// add, sub and mad with a carry, in or out. A card subtracts by adding the complement, so its flag
/// is set when there is no borrow. nvcc's own 128-bit division relies on that.
void with_carry(const Instruction& in, const Operands& operands) {
  const Extend type(in.type);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const auto source = [&](unsigned i) { return (*operands.sources[i])[lane]; };
    Bits a = source(0), b = source(1);
    if (in.op == Op::mad) {
      a = in.mode == Mode::hi ? high_product(a, b, type) : a * b;
      b = source(2);
    }
    const bool subtracts = in.op == Op::sub;
    const Bits carry = in.carry_in ? source(in.source_count - 1) & 1 : Bits{subtracts};
    const Wide exact = Wide{a & type.mask} + ((subtracts ? ~b : b) & type.mask) + carry;
    (*operands.results[0])[lane] = static_cast<Bits>(exact);
    if (in.carry_out) (*operands.results[1])[lane] = exact >> type.bits != 0 ? 1 : 0;
  }
}

Compute select_saturating(const Instruction& instruction) {
  if (instruction.op != Op::add && instruction.op != Op::sub) return nullptr;
  return LANEWISE([&](Bits a, Bits b) {
    const Wide exact = value_of(a, extend) + (in.op == Op::add ? 1 : -1) * value_of(b, extend);
    return static_cast<Bits>(std::clamp<Wide>(exact, INT32_MIN, INT32_MAX));
  });
}

#ifdef __x86_64__
/// Nearly every address needs this, and g++ does not find the instructions by itself.
template <bool is_signed>
[[gnu::target("avx2")]] void wide_product(const Instruction&, const Operands& operands) {
  using Words [[gnu::vector_size(32), gnu::may_alias, gnu::aligned(8)]] = int;
  using Four [[gnu::vector_size(32), gnu::may_alias, gnu::aligned(8)]] = Bits;
  const auto [a, b, c, d, e] = operands.sources;
  Row& out = *operands.results[0];
#pragma GCC unroll 8
  for (unsigned i = 0; i < warp_size; i += 4) {
    const Words x = *(const Words*)&(*a)[i], y = *(const Words*)&(*b)[i];
    *(Four*)&out[i] = *(const Four*)&(*c)[i] + Four(is_signed ? __builtin_ia32_pmuldq256(x, y)
                                                              : __builtin_ia32_pmuludq256(x, y));
  }
}
#endif

Compute select_product(const Instruction& instruction) {
  // mul is mad without a third source, and a missing source reads as zero.
  switch (instruction.mode) {
    case Mode::lo:
      if (size_of(instruction.type) <= 4)
        return WORDWISE([](Word a, Word b, Word c) { return a * b + c; });
      return LANEWISE([](Bits a, Bits b, Bits c) { return a * b + c; });
    case Mode::wide:
#ifdef __x86_64__
      if (size_of(instruction.type) == 4 && __builtin_cpu_supports("avx2"))
        return is_signed(instruction.type) ? wide_product<true> : wide_product<false>;
#endif
      return LANEWISE([=](Bits a, Bits b, Bits c) { return extend(a) * extend(b) + c; });
    case Mode::hi:
      return LANEWISE([=](Bits a, Bits b, Bits c) { return high_product(a, b, extend) + c; });
    default:
      return nullptr;
  }
}

}  // namespace

Compute select_integer(const Instruction& instruction) {
  if (instruction.saturate) return select_saturating(instruction);
  if (instruction.carry_in || instruction.carry_out) return with_carry;
  switch (instruction.op) {
    case Op::add:
      return WIDELY([](Bits a, Bits b, Bits) { return a + b; });
    case Op::sub:
      return WIDELY([](Bits a, Bits b, Bits) { return a - b; });
    case Op::neg:
      return LANEWISE([](Bits a) { return 0 - a; });
    case Op::mul:
    case Op::mad:
      return select_product(instruction);
    case Op::mul24:
    case Op::mad24:
      return LANEWISE([&](Bits a, Bits b, Bits c) { return product_24(a, b, in) + c; });
    case Op::div:
    case Op::rem:
      return LANEWISE([&](Bits a, Bits b) { return divide(a, b, extend, in.op == Op::rem); });
    case Op::abs:
      return LANEWISE([=](Bits a) { return (a & extend.sign) != 0 ? 0 - a : a; });
    case Op::min:
      return LANEWISE([=](Bits a, Bits b) { return extend.rank(a) < extend.rank(b) ? a : b; });
    case Op::max:
      return LANEWISE([=](Bits a, Bits b) { return extend.rank(a) > extend.rank(b) ? a : b; });
    case Op::sad:
      return LANEWISE([=](Bits a, Bits b, Bits c) {
        return c + (extend.rank(a) < extend.rank(b) ? b - a : a - b);
      });
    case Op::dp4a:
      return LANEWISE([&](Bits a, Bits b, Bits c) { return dot_of_bytes(a, b, in) + c; });
    default:
      return nullptr;
  }
}

}  // namespace structlings::engine::alu
