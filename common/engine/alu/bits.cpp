// Logic, shifts and bit fields.

#include <algorithm>

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

constexpr Bits word = low_bits(32);

Bits shift_right(Bits value, Bits amount, const Extend& type) {
  const Bits fill = (value & type.sign) != 0 ? ~Bits{0} : 0;
  return amount >= 64 ? fill : ((type(value) ^ fill) >> amount) ^ fill;
}

/// A count above 31 is clamped to 32, or else wraps.
unsigned bit_count(Bits count, const Instruction& in) {
  return in.clamp ? std::min<Bits>(count & word, 32) : count & 31;
}

Bits funnel_shift(Bits low, Bits high, Bits amount, const Instruction& in) {
  const Bits count = bit_count(amount, in);
  const Bits both = high << 32 | (low & word);
  return in.mode == Mode::left ? both << count >> 32 : both >> count;
}

Bits highest_bit(Bits value, const Extend& type, bool as_shift) {
  const Bits significant = ((value & type.sign) != 0 ? ~value : value) & type.mask;
  if (significant == 0) return word;
  const unsigned position = 63 - std::countl_zero(significant);
  return as_shift ? type.bits - 1 - position : position;
}

Bits reverse(Bits value, unsigned bits) {
  Bits reversed = 0;
  for (unsigned i = 0; i < bits; ++i) reversed = reversed << 1 | (value >> i & 1);
  return reversed;
}

Bits extract_field(Bits value, unsigned position, unsigned length, const Extend& type) {
  if (length == 0) return 0;
  const Bits shifted = shift_right(value, position, type);
  if (length >= 64) return shifted;
  const Bits sign = type.sign != 0 ? Bits{1} << (length - 1) : 0;
  return ((shifted & low_bits(length)) ^ sign) - sign;
}

Bits insert_field(Bits field, Bits into, unsigned position, unsigned length) {
  if (position >= 64) return into;
  const Bits mask = low_bits(length) << position;
  return (into & ~mask) | (field << position & mask);
}

Bits permute(Bits low, Bits high, Bits selectors) {
  const Bits bytes = high << 32 | (low & word);
  Bits result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const Bits selector = selectors >> (4 * i);
    const Bits byte = bytes >> (8 * (selector & 7)) & 0xFF;
    result |= ((selector & 8) != 0 ? 0xFF * (byte >> 7) : byte) << (8 * i);
  }
  return result;
}

Bits truth_table(Bits a, Bits b, Bits c, Bits table) {
  Bits result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((table >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
  }
  return result;
}

Bits nth_set_bit(Bits mask, Bits base, Bits offset) {
  const auto steps = static_cast<std::int32_t>(offset);
  std::int64_t remaining = std::abs(std::int64_t{steps});
  for (Bits position = base & word; position<32; position += steps> 0 ? 1 : -1) {
    const bool set = (mask >> position & 1) != 0;
    if (set && --remaining <= 0) return position;
    if (steps == 0) break;
  }
  return word;
}

}  // namespace

Compute select_bits(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::bit_and:
      return WIDELY([](Bits a, Bits b, Bits) { return a & b; });
    case Op::bit_or:
      return WIDELY([](Bits a, Bits b, Bits) { return a | b; });
    case Op::bit_xor:
      return LANEWISE([](Bits a, Bits b) { return a ^ b; });
    case Op::bit_not:
      return LANEWISE([](Bits a) { return ~a; });
    case Op::cnot:
      return LANEWISE([=](Bits a) { return Bits{extend(a) == 0}; });
    case Op::lop3:
      return instruction.mode == Mode::none ? LANEWISE(truth_table) : nullptr;
    case Op::shl:
      if (size_of(instruction.type) <= 4)
        return WORDWISE([](Word a, Word b, Word) { return (0 - Word{b < 32}) & a << b % 32; });
      return WIDELY(
          [](Bits a, Bits b, Bits) { return (0 - Bits{(b & word & ~63) == 0}) & a << b % 64; });
    case Op::shr:
      if (instruction.type == Type::u32)
        return WORDWISE([](Word a, Word b, Word) { return (0 - Word{b < 32}) & a >> b % 32; });
      if (instruction.type == Type::s32)
        return WORDWISE([](std::int32_t a, Word b, Word) { return a >> std::min(b, 31U); });
      return LANEWISE([=](Bits a, Bits b) { return shift_right(a, b & word, extend); });
    case Op::shf:
      return LANEWISE([&](Bits a, Bits b, Bits c) { return funnel_shift(a, b, c, in); });
    case Op::popc:
      return LANEWISE([=](Bits a) { return Bits(std::popcount(a & extend.mask)); });
    case Op::clz:
      return LANEWISE([=](Bits a) { return Bits(extend.bits - std::bit_width(a & extend.mask)); });
    case Op::bfind:
      return LANEWISE([&](Bits a) { return highest_bit(a, extend, in.shift_amount); });
    case Op::brev:
      return LANEWISE([=](Bits a) { return reverse(a, extend.bits); });
    case Op::bfe:
      return LANEWISE(
          [=](Bits a, Bits b, Bits c) { return extract_field(a, b & 0xFF, c & 0xFF, extend); });
    case Op::bfi:
      return LANEWISE(
          [](Bits a, Bits b, Bits c, Bits d) { return insert_field(a, b, c & 0xFF, d & 0xFF); });
    case Op::bmsk:
      return LANEWISE(
          [&](Bits a, Bits b) { return low_bits(bit_count(b, in)) << bit_count(a, in); });
    case Op::szext:
      return LANEWISE(
          [&](Bits a, Bits b) { return extract_field(a, 0, bit_count(b, in), extend); });
    case Op::prmt:
      return LANEWISE(permute);
    case Op::fns:
      return LANEWISE(nth_set_bit);
    default:
      return nullptr;
  }
}

}  // namespace structlings::engine::alu
