// Instructions that move values and addresses about.

#include "engine/alu/families.hpp"
#include "engine/memory.hpp"

namespace structlings::engine::alu {
namespace {

void pack(const Instruction& in, const Operands& operands) {
  const unsigned bits = 8 * ptx::size_of(in.type) / in.source_count;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    Bits packed = 0;
    for (unsigned part = 0; part < in.source_count; ++part) {
      packed |= ((*operands.sources[part])[lane] & low_bits(bits)) << (part * bits);
    }
    (*operands.results[0])[lane] = packed;
  }
}

void unpack(const Instruction& in, const Operands& operands) {
  const unsigned bits = 8 * ptx::size_of(in.type) / in.result_count;
  const Row packed = *operands.sources[0];
  for (unsigned part = 0; part < in.result_count; ++part) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      (*operands.results[part])[lane] = packed[lane] >> (part * bits) & low_bits(bits);
    }
  }
}

bool is_in_space(Address address, Space space) {
  if (space == Space::shared) return window::holds(window::shared, address);
  if (space == Space::local) return window::holds(window::local, address);
  if (space == Space::param) return window::holds(window::arguments, address);
  return !window::holds(window::shared, address) && !window::holds(window::local, address);
}

bool not_negative(Bits value, Type type) {
  return type == Type::f32 ? as<float>(value) >= 0 : static_cast<std::int32_t>(value) >= 0;
}

}  // namespace

Compute select_move(const Instruction& instruction) {
  const Compute copy = WIDELY([](Bits a, Bits, Bits) { return a; });
  // An address is the same number in its own space and in the generic one, except in shared
  // memory, whose addresses have 32 bits.
  const bool shared = instruction.space == Space::shared;
  switch (instruction.op) {
    case Op::mov:
      return instruction.elements == 1 ? copy : nullptr;
    case Op::pack:
      return instruction.elements == 1 ? pack : nullptr;
    case Op::unpack:
      return instruction.elements == 1 ? unpack : nullptr;
    case Op::cvta:
      return shared ? LANEWISE([](Bits a) { return window::shared + (a & low_bits(32)); }) : copy;
    case Op::cvta_to:
      return shared ? LANEWISE([](Bits a) { return a & low_bits(32); }) : copy;
    case Op::isspacep:
      if (instruction.space == Space::constant) return nullptr;
      return LANEWISE([&](Bits a) { return Bits{is_in_space(a, in.space)}; });
    case Op::selp:
      return WIDELY([](Bits a, Bits b, Bits c) { return b ^ ((a ^ b) & (0 - (c & 1))); });
    case Op::slct:
      if (instruction.flush_subnormals) return nullptr;
      return LANEWISE(
          [&](Bits a, Bits b, Bits c) { return not_negative(c, in.source_type) ? a : b; });
    default:
      return nullptr;
  }
}

}  // namespace structlings::engine::alu
