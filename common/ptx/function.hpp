#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "debuginfo/own_files.hpp"
#include "ptx/instruction.hpp"
#include "ptx/module.hpp"

namespace structlings::ptx {

/// A literal, or a symbol's address plus that value.
struct Constant {
  std::string_view symbol;
  std::uint64_t value = 0;
};

/// Parameters are passed in the caller's frame. Each operand here holds the address of one.
struct Call {
  std::string_view callee;        ///< Empty when the instruction's first source holds its address.
  std::vector<Operand> bindings;  ///< The results, then the arguments.
};

/// A register that starts out holding an address in the thread's own frame.
struct FrameVariable {
  std::uint32_t reg = 0;
  std::uint64_t offset = 0;
};

/// A decoded kernel or device function.
struct Function {
  const Definition* definition = nullptr;
  /// In an order in which running the lowest program counter first reconverges a warp.
  std::vector<Instruction> code;
  std::vector<Constant> constants;
  std::vector<Call> calls;
  std::vector<std::vector<std::uint32_t>> branch_tables;
  /// A device function's first registers hold the addresses that `Call::bindings` names.
  std::uint32_t register_count = 0;
  std::vector<FrameVariable> frame_variables;
  std::uint64_t frame_size = 0;
  std::uint64_t locals_size = 0;           ///< The part of the frame that is not for calls.
  std::vector<Variable> shared_variables;  ///< Those declared in its body.

  std::size_t index_of(const Instruction& instruction) const { return &instruction - code.data(); }
};

/// The symbol of the `Constant`s that point into a kernel's parameters.
inline constexpr std::string_view arguments_symbol = "<arguments>";

/// Where each parameter of a kernel begins, and then where the last one ends.
std::vector<std::uint64_t> argument_offsets(const Definition& kernel);

/// Throws `Error`.
Function decode(const Module& module, const Definition& definition, const debuginfo::OwnFiles& own);

}  // namespace structlings::ptx
