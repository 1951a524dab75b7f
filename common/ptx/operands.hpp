#pragma once

#include <string_view>

#include "ptx/function.hpp"
#include "ptx/lexer.hpp"
#include "ptx/scopes.hpp"

namespace structlings::ptx {

/// Reads the operands of instructions, up to the semicolon. Branches are left to the caller.
class OperandReader {
 public:
  OperandReader(Lexer& lexer, Scopes& scopes, Function& function)
      : lexer_(lexer), scopes_(scopes), function_(function) {}

  void read(Instruction& instruction);
  Operand read_value(Type type);

 private:
  void read_results(Instruction& instruction);
  void read_source(Instruction& instruction);
  void read_call(Instruction& instruction);
  void add_result(Instruction& instruction, Operand operand);
  void add_source(Instruction& instruction, Operand operand);

  Lexer& lexer_;
  Scopes& scopes_;
  Function& function_;
  Operand carry_ = scopes_.new_register();  ///< The flag is kept in a register like any other.
  std::string_view unknown_special_;
};

}  // namespace structlings::ptx
