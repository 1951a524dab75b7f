#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "analysis/counts/ptxas/alignment.hpp"

namespace structlings::analysis {

using ptx::Op;

/// Something unknown plus a constant. Two values with one base are a known distance apart.
struct SymbolicValue {
  static constexpr std::size_t no_base = 0;

  std::size_t base = no_base;
  std::uint64_t offset = 0;
};

/// Follows a function's integer arithmetic as a compiler does, an instruction at a time.
class SymbolicValues {
 public:
  SymbolicValues(const ptx::Function& function, const KnownAlignment& alignment)
      : function_(function), alignment_(alignment), registers_(function.register_count) {
    for (const ptx::Instruction& instruction : function.code) {
      for (unsigned i = 0; i < instruction.result_count; ++i) {
        ++registers_[instruction.results[i].index].assignments;
      }
    }
  }

  void execute(const ptx::Instruction& instruction) {
    if (const std::optional<SymbolicValue> result = result_of(instruction)) {
      registers_[instruction.results[0].index].value = *result;
      registers_[instruction.results[0].index].joins = joins_;
      return;
    }
    for (unsigned i = 0; i < instruction.result_count; ++i) {
      forget(instruction.results[i], alignment_.zeros(instruction.results[i]));
    }
  }

  /// Paths join here, so a register with several assignments may hold the value of any of them.
  void join() { ++joins_; }

  /// The register now holds a new unknown.
  void forget(ptx::Operand reg, unsigned zeros) {
    registers_[reg.index].value = {bases_.size(), 0};
    registers_[reg.index].joins = joins_;
    bases_.push_back({zeros});
  }

  SymbolicValue of(ptx::Operand operand) {
    if (operand.kind == ptx::Operand::none) return {};
    if (operand.kind == ptx::Operand::special)
      return {base_for(from_special, operand.index, 0, {})};
    if (operand.kind == ptx::Operand::constant) {
      const ptx::Constant& constant = function_.constants[operand.index];
      if (constant.symbol.empty()) return {.offset = constant.value};
      const auto place = alignment_.place_of(constant);
      if (!place) return {base_for(from_constant, operand.index, 1, {})};
      return {base_for(from_constant, *place, 0, {zeros_of(*place), place}), constant.value};
    }
    const Register& reg = registers_[operand.index];
    if (reg.joins == 0) forget(operand, 0);
    if (reg.assignments > 1 && reg.joins != joins_) forget(operand, alignment_.zeros(operand));
    return reg.value;
  }

  SymbolicValue address_of(const ptx::Instruction& access) {
    SymbolicValue address = of(access.sources[0]);
    // With no index, a variable's place is just a number, and other variables are its neighbours.
    if (const auto place = bases_[address.base].place)
      address = {.offset = *place + address.offset};
    return {address.base, static_cast<std::uint32_t>(address.offset + access.offset)};
  }

  unsigned zeros(SymbolicValue value) const {
    return std::min(bases_[value.base].zeros, zeros_of(value.offset));
  }

 private:
  struct Base {
    unsigned zeros = 0;
    std::optional<std::uint64_t> place;  ///< Of a shared variable.
  };
  struct Register {
    SymbolicValue value;
    unsigned assignments = 0;
    std::size_t joins = 0;  ///< `joins_` when it was last assigned; 0 for never.
  };
  enum Recipe { from_sum, from_product, from_constant, from_special };

  std::size_t base_for(Recipe recipe, std::uint64_t first, std::uint64_t second, Base base) {
    const auto [entry, is_new] = made_.try_emplace({recipe, first, second}, bases_.size());
    if (is_new) bases_.push_back(base);
    return entry->second;
  }

  SymbolicValue sum(SymbolicValue a, SymbolicValue b) {
    const auto [low, high] = std::minmax(a.base, b.base);
    if (low == SymbolicValue::no_base) return {high, a.offset + b.offset};
    return {base_for(from_sum, low, high, {std::min(bases_[low].zeros, bases_[high].zeros)}),
            a.offset + b.offset};
  }

  SymbolicValue scaled(SymbolicValue value, std::uint64_t factor) {
    if (value.base == SymbolicValue::no_base) return {.offset = value.offset * factor};
    const unsigned zeros = std::min(bases_[value.base].zeros + zeros_of(factor), most_zeros);
    return {base_for(from_product, value.base, factor, {zeros}), value.offset * factor};
  }

  std::optional<SymbolicValue> result_of(const ptx::Instruction& instruction) {
    if (!is_integer_arithmetic(instruction) || instruction.guard.kind != ptx::Operand::none) {
      return std::nullopt;
    }
    const SymbolicValue a = of(instruction.sources[0]), b = of(instruction.sources[1]);
    const bool by_constant = b.base == SymbolicValue::no_base;
    switch (instruction.op) {
      case Op::mov:
        return a;
      case Op::add:
        return sum(a, b);
      case Op::sub:
        return sum(a, scaled(b, ~std::uint64_t{0}));
      case Op::mul:
      case Op::mad:
        if (!by_constant) break;
        return sum(scaled(a, b.offset), of(instruction.sources[2]));
      case Op::shl:
        if (!by_constant || b.offset >= 64) break;
        return scaled(a, std::uint64_t{1} << b.offset);
      case Op::bit_or:
        // nvcc writes a sum like this when it can have no carry.
        if (!by_constant || b.offset >> bases_[a.base].zeros != 0) break;
        return SymbolicValue{a.base, a.offset | b.offset};
      default:
        break;
    }
    return std::nullopt;
  }

  const ptx::Function& function_;
  const KnownAlignment& alignment_;
  std::vector<Base> bases_{{most_zeros}};
  std::map<std::tuple<Recipe, std::uint64_t, std::uint64_t>, std::size_t> made_;
  std::vector<Register> registers_;
  std::size_t joins_ = 1;
};

}  // namespace structlings::analysis
