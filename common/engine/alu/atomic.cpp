#include "engine/alu/families.hpp"

namespace structlings::engine {

using namespace alu;

bool is_known_atomic(const Instruction& instruction) {
  if (ptx::is_half(instruction.type)) return false;
  if (ptx::is_float(instruction.type)) {
    return instruction.mode == Mode::add || instruction.mode == Mode::exchange;
  }
  return instruction.swaps() ||
         is_any_of(instruction.mode, Mode::add, Mode::inc, Mode::dec, Mode::min, Mode::max,
                   Mode::bit_and, Mode::bit_or, Mode::bit_xor);
}

Bits atomic_result(const Instruction& instruction, ptx::Space space, Bits old, Bits first,
                   Bits second) {
  const Type type = instruction.type;
  const Extend extend(type);
  const Bits current = extend.rank(old), operand = extend.rank(first);
  switch (instruction.mode) {
    case Mode::add:
      if (type == Type::f64) return bits_of(as<double>(old) + as<double>(first));
      if (type != Type::f32) return old + first;
      if (space == ptx::Space::shared) return bits_of(as<float>(old) + as<float>(first));
      // In global memory a card flushes subnormal floats.
      return flush(bits_of(as<float>(flush(old, type)) + as<float>(flush(first, type))), type);
    case Mode::inc:
      return current >= operand ? 0 : old + 1;
    case Mode::dec:
      return current == 0 || current > operand ? first : old - 1;
    case Mode::min:
      return operand < current ? first : old;
    case Mode::max:
      return operand > current ? first : old;
    case Mode::bit_and:
      return old & first;
    case Mode::bit_or:
      return old | first;
    case Mode::bit_xor:
      return old ^ first;
    case Mode::compare_and_swap:
      return current == operand ? second : old;
    default:
      return first;
  }
}

}  // namespace structlings::engine
