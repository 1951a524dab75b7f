#include <fmt/core.h>

#include <utility>

#include "ptx/block_order.hpp"
#include "ptx/error.hpp"
#include "ptx/function.hpp"
#include "ptx/line_table.hpp"
#include "ptx/operands.hpp"

namespace structlings::ptx {
namespace {

/// Reads the statements of one function's body.
class BodyReader {
 public:
  BodyReader(const Module& module, Function& function, const debuginfo::OwnFiles& own)
      : function_(function),
        lexer_(function.definition->body),
        scopes_(function),
        operands_(lexer_, scopes_, function),
        lines_(module, own) {}

  void read() {
    while (!lexer_.at_end()) read_statement();
    append({.op = Op::ret});  // for a body that runs off its end
    scopes_.finish();
    resolve_labels();
  }

 private:
  void read_statement() {
    if (lexer_.accept("{")) {
      scopes_.open();
    } else if (lexer_.accept("}")) {
      scopes_.close();
    } else if (lexer_.accept(".loc")) {
      lines_.read(lexer_);
    } else if (lexer_.accept(".pragma")) {
      never_unrolled_ = never_unrolled_ || lexer_.peek().find("nounroll") != std::string_view::npos;
      lexer_.skip_past(";");
    } else if (lexer_.peek() == ".reg" || lexer_.peek().starts_with(".reg.")) {
      read_registers();
    } else if (lexer_.peek().starts_with('.')) {
      scopes_.declare(read_variable(lexer_));
      lexer_.expect(";");
    } else if (!lexer_.accept(";")) {
      const Operand guard = lexer_.accept("@") ? operands_.read_value(Type::pred) : Operand{};
      const std::string_view word = lexer_.next();
      if (lexer_.accept(":")) return read_labelled(word);
      read_instruction(word, guard);
    }
  }

  void read_registers() {
    while (lexer_.peek().starts_with('.')) lexer_.next();
    do {
      const std::string_view name = lexer_.next();
      const bool numbered = lexer_.accept("<");
      if (numbered) lexer_.skip_past(">");
      scopes_.declare_register(name, numbered);
    } while (lexer_.accept(","));
    lexer_.expect(";");
  }

  void read_labelled(std::string_view label) {
    if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
      lexer_.skip_past(";");
    } else if (lexer_.accept(".branchtargets")) {
      do {
        tables_[label].push_back(lexer_.next());
      } while (lexer_.accept(","));
      lexer_.expect(";");
    } else if (!labels_.emplace(label, function_.code.size()).second) {
      throw Error(fmt::format("PTX that has the label '{}' twice in one function", label));
    }
  }

  void read_instruction(std::string_view word, Operand guard) {
    Instruction instruction = read_mnemonic(word);
    instruction.guard = guard;
    if (is_any_of(instruction.op, Op::unsupported, Op::nothing, Op::fence)) {
      lexer_.skip_past(";");
    } else if (instruction.op == Op::branch || instruction.op == Op::indexed_branch) {
      if (instruction.op == Op::indexed_branch) {
        instruction.sources[instruction.source_count++] = operands_.read_value(Type::u32);
        lexer_.expect(",");
      }
      branches_[function_.code.size()] = lexer_.next();
      lexer_.expect(";");
    } else {
      operands_.read(instruction);
    }
    append(instruction);
  }

  void append(Instruction instruction) {
    instruction.location = lines_.location;
    instruction.location_is_exact = lines_.is_exact;
    instruction.text_position = function_.code.size();
    instruction.never_unrolled = std::exchange(never_unrolled_, false);
    function_.code.push_back(instruction);
  }

  std::uint32_t position_of(std::string_view label) const {
    const auto found = labels_.find(label);
    if (found == labels_.end()) throw Error(fmt::format("PTX with no label '{}'", label));
    return found->second;
  }

  void resolve_labels() {
    for (const auto& [position, label] : branches_) {
      Instruction& branch = function_.code[position];
      if (branch.op == Op::branch) {
        branch.target = position_of(label);
        continue;
      }
      branch.target = function_.branch_tables.size();
      std::vector<std::uint32_t>& table = function_.branch_tables.emplace_back();
      for (const std::string_view target : tables_[label]) table.push_back(position_of(target));
    }
  }

  Function& function_;
  Lexer lexer_;
  Scopes scopes_;
  OperandReader operands_;
  LineTable lines_;
  std::map<std::string_view, std::uint32_t> labels_;
  std::map<std::string_view, std::vector<std::string_view>> tables_;
  std::map<std::size_t, std::string_view> branches_;
  bool never_unrolled_ = false;
};

}  // namespace

Function decode(const Module& module, const Definition& definition,
                const debuginfo::OwnFiles& own) {
  Function function{.definition = &definition};
  BodyReader(module, function, own).read();
  order_blocks(function);
  return function;
}

}  // namespace structlings::ptx
