#pragma once

#include <string_view>

#include "ptx/function.hpp"
#include "ptx/lexer.hpp"
#include "ptx/scopes.hpp"

namespace structlings::ptx {

// clang-format off
inline constexpr Named<Special> specials[] = {
    {"%tid.x", Special::tid_x}, {"%tid.y", Special::tid_y}, {"%tid.z", Special::tid_z},
    {"%ntid.x", Special::ntid_x}, {"%ntid.y", Special::ntid_y}, {"%ntid.z", Special::ntid_z},
    {"%ctaid.x", Special::ctaid_x}, {"%ctaid.y", Special::ctaid_y}, {"%ctaid.z", Special::ctaid_z},
    {"%nctaid.x", Special::nctaid_x}, {"%nctaid.y", Special::nctaid_y},
    {"%nctaid.z", Special::nctaid_z}, {"%laneid", Special::laneid}, {"%warpid", Special::warpid},
    {"%lanemask_eq", Special::lanemask_eq}, {"%lanemask_lt", Special::lanemask_lt},
    {"%lanemask_le", Special::lanemask_le}, {"%lanemask_gt", Special::lanemask_gt},
    {"%lanemask_ge", Special::lanemask_ge}, {"%dynamic_smem_size", Special::dynamic_smem_size},
    {"%clock", Special::clock}, {"%clock64", Special::clock}, {"%globaltimer", Special::clock}};
// clang-format on

/// The type that a literal source is converted to.
inline Type literal_type(const Instruction& instruction) {
  if (instruction.op == Op::slct && instruction.source_count < 2) return instruction.type;
  if (instruction.op == Op::selp && instruction.source_count == 2) return Type::pred;
  if (instruction.op == Op::vote || instruction.op == Op::barrier) return Type::u32;
  return instruction.source_type != Type::none ? instruction.source_type : instruction.type;
}

/// Whether the executor finds every operand that it will look for.
inline bool is_complete(const Instruction& instruction) {
  const unsigned results = instruction.result_count;
  const unsigned sources = instruction.source_count;
  const bool sized = instruction.width() != 0 && instruction.width() <= 16;
  switch (instruction.op) {
    case Op::load:
      return sized && results == instruction.elements && sources == 1;
    case Op::store:
      return sized && results == 0 && sources == instruction.elements + 1U;
    case Op::atomic:
      return sized && instruction.elements == 1 &&
             sources == (instruction.mode == Mode::compare_and_swap ? 3 : 2);
    case Op::shuffle:
      return sources == 4;
    case Op::vote:
    case Op::match:
      return sources == 2;
    case Op::warp_sync:
      return sources == 1;
    case Op::barrier:  // with a thread count, it is a barrier for part of a block
      return sources == (instruction.mode == Mode::none ? 1 : 2);
    default:
      return true;
  }
}

/// Reads the operands of instructions, up to the semicolon. Branches are left to the caller.
class OperandReader {
 public:
  OperandReader(Lexer& lexer, Scopes& scopes, Function& function)
      : lexer_(lexer), scopes_(scopes), function_(function) {}

  void read(Instruction& instruction) {
    unknown_special_ = {};
    if (instruction.op == Op::call) {
      read_call(instruction);
    } else {
      // A store and a `red` begin with their address, and a plain barrier with its number.
      const bool only_waits =
          is_any_of(instruction.op, Op::barrier, Op::warp_sync) && instruction.mode == Mode::none;
      if (!only_waits && !is_any_of(lexer_.peek(), "[", ";")) read_results(instruction);
      while (lexer_.peek() != ";") {
        if (instruction.result_count + instruction.source_count != 0) lexer_.expect(",");
        read_source(instruction);
      }
      if (instruction.carry_in) add_source(instruction, carry_);
      if (instruction.carry_out) add_result(instruction, carry_);
    }
    lexer_.expect(";");

    if (!unknown_special_.empty()) instruction.text = unknown_special_;
    if (!unknown_special_.empty() || !is_complete(instruction)) {
      instruction.op = Op::unsupported;
    } else if (instruction.op == Op::load && instruction.sources[0].kind == Operand::constant) {
      const Constant& base = function_.constants[instruction.sources[0].index];
      const std::uint64_t offset = base.value + instruction.offset;
      if (base.symbol != arguments_symbol) return;
      const std::uint64_t size = argument_offsets(*function_.definition).back();
      if (offset > size || size - offset < instruction.width()) return;
      instruction.op = Op::argument;
      instruction.offset = offset;
    }
  }

  Operand read_value(Type type) {
    if (starts_number(lexer_.peek()))
      return scopes_.constant({.value = read_literal(lexer_, type)});
    const bool negated = lexer_.accept("!");
    const std::string_view name = lexer_.next();
    if (name == "_") return scopes_.new_register();
    if (name == "WARP_SZ") return scopes_.constant({.value = 32});
    if (auto operand = scopes_.find(name)) {
      operand->negated = negated;
      return *operand;
    }
    if (const auto special = look_up(specials, name)) {
      return {.kind = Operand::special, .index = static_cast<std::uint32_t>(*special)};
    }
    if (name.starts_with('%')) {
      unknown_special_ = name;
      return scopes_.constant({});
    }
    return scopes_.constant({.symbol = name});
  }

 private:
  void read_results(Instruction& instruction) {
    const bool vector = lexer_.accept("{");
    do {
      add_result(instruction, read_value(Type::none));
    } while (lexer_.accept(vector ? "," : "|"));
    if (vector) lexer_.expect("}");
    if (instruction.op == Op::mov && instruction.result_count > 1) instruction.op = Op::unpack;
  }

  void read_source(Instruction& instruction) {
    if (lexer_.accept("[")) {
      instruction.struct_bytes = scopes_.struct_bytes(lexer_.peek());
      add_source(instruction, read_value(Type::u64));
      if (lexer_.accept("+") || lexer_.peek() == "-") instruction.offset = lexer_.integer();
      return lexer_.expect("]");
    }
    const bool vector = lexer_.accept("{");
    do {
      Operand operand = read_value(literal_type(instruction));
      if (operand.kind == Operand::constant && lexer_.accept("+")) {
        Constant displaced = function_.constants[operand.index];
        displaced.value += lexer_.integer();
        operand = scopes_.constant(displaced);
      }
      add_source(instruction, operand);
    } while (vector && lexer_.accept(","));
    if (vector) lexer_.expect("}");
    if (instruction.op == Op::mov && instruction.source_count > 1) instruction.op = Op::pack;
  }

  void read_call(Instruction& instruction) {
    Call call;
    const auto read_list = [&] {
      while (!lexer_.accept(")")) {
        call.bindings.push_back(read_value(Type::u64));
        lexer_.accept(",");
      }
    };
    if (lexer_.accept("(")) {
      read_list();
      lexer_.expect(",");
    }
    const Operand callee = read_value(Type::u64);
    add_source(instruction, callee);
    if (callee.kind == Operand::constant) call.callee = function_.constants[callee.index].symbol;
    while (lexer_.accept(",")) {
      if (lexer_.next() == "(") read_list();  // otherwise it names a prototype
    }
    instruction.target = function_.calls.size();
    function_.calls.push_back(std::move(call));
  }

  void add_result(Instruction& instruction, Operand operand) {
    if (operand.kind != Operand::reg || instruction.result_count == instruction.results.size()) {
      lexer_.fail("a register for the result");
    }
    instruction.results[instruction.result_count++] = operand;
  }

  void add_source(Instruction& instruction, Operand operand) {
    if (instruction.source_count == instruction.sources.size()) lexer_.fail("fewer operands");
    instruction.sources[instruction.source_count++] = operand;
  }

  Lexer& lexer_;
  Scopes& scopes_;
  Function& function_;
  Operand carry_ = scopes_.new_register();  ///< The flag is kept in a register like any other.
  std::string_view unknown_special_;
};

}  // namespace structlings::ptx
