#include "engine/alu/families.hpp"

namespace structlings::engine {

Compute select_compute(const ptx::Instruction& instruction) {
  using ptx::Op;
  if (instruction.result_count == 0) return nullptr;
  if (instruction.type == ptx::Type::none && instruction.op != Op::isspacep) return nullptr;
  if (ptx::is_half(instruction.type) || ptx::is_half(instruction.source_type)) {
    return alu::select_half(instruction);
  }
  if (const Compute move = alu::select_move(instruction)) return move;
  if (instruction.op == Op::cvt && !ptx::is_float(instruction.type)) {
    return (ptx::is_float(instruction.source_type) ? alu::select_float
                                                   : alu::select_convert)(instruction);
  }
  if (const Compute compare = alu::select_compare(instruction)) return compare;
  if (ptx::is_float(instruction.type)) return alu::select_float(instruction);
  if (const Compute integer = alu::select_integer(instruction)) return integer;
  return alu::select_bits(instruction);
}

}  // namespace structlings::engine
