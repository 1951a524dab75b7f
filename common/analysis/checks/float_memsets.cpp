// Warns of a memset whose bytes a kernel then takes for floating-point numbers.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "analysis/checks/checks.hpp"
#include "analysis/wording.hpp"
#include "ptx/data_flow.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;

/// 0 gives 0. By custom 0xFF gives a NaN as poison, and 0x7F and 0xFE a float that is as good as
/// infinite. A value that is no byte, such as a float's bits, was meant as more than its last one.
bool is_meant(int value) {
  return value == 0 || value == -1 || value == 0xFF || value == 0x7F || value == 0xFE;
}

class FloatMemsets final : public Check {
 public:
  using Check::Check;

  void on_transfer(const Transfer& transfer) override {
    if (transfer.to.allocation == nullptr) return;
    fills_.erase(transfer.to.allocation->id);
    if (!transfer.from && !is_meant(transfer.value)) fills_[transfer.to.allocation->id] = transfer;
  }
  void on_free(const Allocation& allocation, const Call&, int) override {
    fills_.erase(allocation.id);
  }

  Needs needs(const Launch&) const override {
    return fills_.empty() ? Needs{} : Needs{.loads = {Space::global, Space::constant}};
  }

  void on_access(const Access& access) override {
    if (access.by_library()) return;
    const unsigned size = ptx::size_of(access.step.instruction.type);
    for (const auto& [region, lanes] : access.parts) {
      const Allocation* allocation = as_allocation(region);
      const auto fill = allocation != nullptr ? fills_.find(allocation->id) : fills_.end();
      if (fill == fills_.end() || size < sizeof(float)) continue;
      const Transfer& set = fill->second;
      const Address address = access.addresses[first_lane(lanes)];
      const std::byte* bytes = region->at(address);
      const bool untouched =
          address - set.to.address < set.extent(set.to) &&
          std::count(bytes, bytes + size, static_cast<std::byte>(set.value)) == size;
      if (!untouched || !is_number(access.step)) continue;
      warn(set, access.step,
           size == sizeof(float) ? value_of<float>(bytes) : value_of<double>(bytes));
      fills_.erase(fill);
    }
  }

 private:
  template <class T>
  static double value_of(const std::byte* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  }

  /// A load's own type does not tell: nvcc loads floats as bits, and copies bits as floats.
  bool is_number(const Step& step) {
    if (step.instruction.op == ptx::Op::atomic) return ptx::is_float(step.instruction.type);
    const ptx::Function& function = step.frame.routine->function;
    const auto [numbers, is_new] = numbers_.try_emplace(&function, function.register_count);
    for (const ptx::Instruction& in :
         is_new ? std::span(function.code) : std::span<const ptx::Instruction>()) {
      const ptx::Type type = in.op == ptx::Op::cvt ? in.source_type : in.type;
      if (!in.computes() || !ptx::is_float(type) || in.op == ptx::Op::mov || in.op == ptx::Op::selp)
        continue;
      for (const ptx::Operand source : in.sources) {
        if (source.kind == ptx::Operand::reg) numbers->second[source.index] = true;
      }
    }
    return numbers->second[step.instruction.results[0].index];
  }

  void warn(const Transfer& set, const Step& step, double value) {
    findings_
        .warning(
            Kind::float_memset, set.call.location,
            fmt::format("{} gave floating-point numbers the value {:.3g}", set.call.name, value))
        .notes = {
        fmt::format(
            "A memset writes bytes: each became {:#04x}. The kernel used them as a number{}.",
            set.value & 0xFF, at_line(step.location())),
        "For any number but 0, fill the memory with a kernel or a copy."};
  }

  std::map<std::size_t, Transfer> fills_;  ///< By allocation.
  std::map<const ptx::Function*, ptx::Registers> numbers_;
};

}  // namespace

ObserverPointer check_float_memsets(const Context& context) {
  return std::make_unique<FloatMemsets>(context);
}

}  // namespace structlings::analysis
