#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ptx/error.hpp"
#include "ptx/function.hpp"

namespace structlings::ptx {

inline std::vector<std::uint64_t> argument_offsets(const Definition& kernel) {
  std::vector<std::uint64_t> offsets;
  std::uint64_t end = 0;
  for (const Variable& parameter : kernel.parameters) {
    offsets.push_back(align_up(end, parameter.alignment));
    end = offsets.back() + parameter.size;
  }
  offsets.push_back(end);
  return offsets;
}

/// The names that a function's body can use, and the registers and frame bytes that they take.
class Scopes {
 public:
  /// Declares the function's parameters.
  explicit Scopes(Function& function) : function_(function), scopes_(1) {
    const Definition& definition = *function.definition;
    auto& names = scopes_.back().names;
    for (const Variable& result : definition.results) names[result.name] = new_register();
    const std::vector<std::uint64_t> offsets = argument_offsets(definition);
    for (std::size_t i = 0; i < definition.parameters.size(); ++i) {
      if (!definition.is_kernel)
        struct_sizes_[definition.parameters[i].name] = definition.parameters[i].size;
      names[definition.parameters[i].name] =
          definition.is_kernel ? constant({arguments_symbol, offsets[i]}) : new_register();
    }
  }

  void open() { scopes_.push_back({.parameters_end = scopes_.back().parameters_end}); }

  void close() {
    if (scopes_.size() == 1) throw Error("PTX with a stray '}'");
    scopes_.pop_back();
  }

  /// Declares one register, or with `numbered` a family such as `%r<40>`.
  void declare_register(std::string_view name, bool numbered) {
    if (numbered) {
      scopes_.back().families.push_back(name);
    } else {
      scopes_.back().names[name] = {};
    }
  }

  void declare(Variable variable) {
    Scope& scope = scopes_.back();
    if (variable.space == Space::shared) {
      function_.shared_variables.push_back(std::move(variable));
    } else if (variable.space == Space::local) {
      const Operand address = scope.names[variable.name] = new_register();
      locals_.push_back({address.index, align_up(locals_size_, variable.alignment)});
      locals_size_ = locals_.back().offset + variable.size;
      locals_alignment_ = std::max(locals_alignment_, variable.alignment);
    } else if (variable.space == Space::param) {
      const std::uint64_t offset = align_up(scope.parameters_end, variable.alignment);
      scope.parameters_end = offset + variable.size;
      parameters_size_ = std::max(parameters_size_, scope.parameters_end);
      Operand& slot = parameter_slots_[offset];
      if (slot.kind == Operand::none) slot = new_register();
      scope.names[variable.name] = slot;
      struct_sizes_[variable.name] = variable.size;
    } else {
      throw Error("PTX that declares a global or constant variable inside a function");
    }
  }

  /// A register, or the address of a parameter or a local variable. Registers are numbered on
  /// first use, since nvcc declares many that it never uses.
  std::optional<Operand> find(std::string_view name) {
    const std::string_view family = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const bool numbered =
          family != name && std::count(scope->families.begin(), scope->families.end(), family) != 0;
      if (!numbered && !scope->names.contains(name)) continue;
      Operand& operand = scope->names[name];
      if (operand.kind == Operand::none) operand = new_register();
      return operand;
    }
    return std::nullopt;
  }

  /// The size of the device function's parameter of this name if it is a struct, and else 0.
  std::uint32_t struct_bytes(std::string_view name) const {
    const auto found = struct_sizes_.find(name);
    return found != struct_sizes_.end() && found->second > sizeof(std::uint64_t) ? found->second
                                                                                 : 0;
  }

  Operand constant(Constant value) {
    const auto [entry, added] =
        constants_.try_emplace({value.symbol, value.value}, function_.constants.size());
    if (added) function_.constants.push_back(value);
    return {.kind = Operand::constant, .index = entry->second};
  }

  Operand new_register() { return {.kind = Operand::reg, .index = function_.register_count++}; }

  /// Lays out the frame, once the whole body has been read.
  void finish() {
    for (const auto& [offset, slot] : parameter_slots_) {
      function_.frame_variables.push_back({slot.index, offset});
    }
    // Local arrays come last, so that running off their end leaves the frame and is noticed.
    const std::uint64_t locals_begin = align_up(parameters_size_, locals_alignment_);
    for (const FrameVariable& local : locals_) {
      function_.frame_variables.push_back({local.reg, locals_begin + local.offset});
    }
    function_.locals_size = locals_size_;
    function_.frame_size = locals_begin + locals_size_;
  }

 private:
  struct Scope {
    std::map<std::string_view, Operand> names;
    std::vector<std::string_view> families;
    std::uint64_t parameters_end = 0;
  };

  Function& function_;
  std::vector<Scope> scopes_;
  std::map<std::pair<std::string_view, std::uint64_t>, std::uint32_t> constants_;
  std::map<std::uint64_t, Operand> parameter_slots_;  ///< Calls reuse them, by offset.
  std::vector<FrameVariable> locals_;
  std::map<std::string_view, std::uint64_t> struct_sizes_;
  std::uint64_t parameters_size_ = 0;
  std::uint64_t locals_size_ = 0;
  std::uint64_t locals_alignment_ = 16;
};

}  // namespace structlings::ptx
