#include "analysis/debug_build.hpp"

#include "debuginfo/names.hpp"
#include "ptx/error.hpp"
#include "ptx/fat_binary.hpp"

namespace structlings::analysis {

DebugBuild::DebugBuild(debuginfo::DebugImage image, const debuginfo::OwnFiles& own)
    : calls_host_(image.calls_host), own_(own) {
  try {
    const ptx::FatBinary images = ptx::read_fat_binary(image.fat_binary);
    types_.emplace(cubin_.emplace(std::string(images.cubin)), own_);
    module_ = ptx::read_module(images.ptx);
  } catch (const ptx::Error&) {
    return;  // Verdicts stand without it.
  }
  for (const auto& [symbol, definition] : module_.functions) {
    definitions_[debuginfo::portable_symbol(symbol)] = &definition;
  }
}

std::vector<debuginfo::Parameter> DebugBuild::parameters_of(std::string_view symbol) {
  return types_ ? types_->parameters_of(symbol) : std::vector<debuginfo::Parameter>();
}

const debuginfo::Type* DebugBuild::variable(std::string_view symbol) {
  return types_ ? types_->variable(symbol) : nullptr;
}

const ptx::Function* DebugBuild::function(std::string_view symbol) {
  const auto definition = definitions_.find(debuginfo::portable_symbol(symbol));
  if (definition == definitions_.end()) return nullptr;
  const auto [function, is_new] = functions_.try_emplace(definition->second);
  try {
    if (is_new) function->second = ptx::decode(module_, *definition->second, own_);
  } catch (const ptx::Error&) {
    return nullptr;
  }
  return function->second ? &*function->second : nullptr;
}

DebugBuild& DebugBuilds::of(const engine::Kernel& kernel) {
  const void* code = kernel.program->fat_binary;
  if (!builds_.contains(code)) builds_.try_emplace(code, host_.debug_image_of(code), own_);
  return builds_.at(code);
}

}  // namespace structlings::analysis
