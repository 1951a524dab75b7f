// layout-mismatch: the host's compiler and the device's disagree about a type that crosses over.

#include <fmt/core.h>

#include "analysis/checks/checks.hpp"
#include "analysis/wording.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using debuginfo::Leaf;
using debuginfo::Type;
using Leaves = std::multimap<std::string, Leaf>;

Leaves by_path(const std::vector<Leaf>& leaves) {
  Leaves found;
  for (const Leaf& leaf : leaves) found.emplace(leaf.path, leaf);
  return found;
}

bool lies_alike(const Leaf& leaf, const Leaves& others) {
  const auto [begin, end] = others.equal_range(leaf.path);
  return std::any_of(begin, end, [&](const auto& entry) {
    const Leaf& other = entry.second;
    return other.offset == leaf.offset && other.member->size == leaf.member->size &&
           other.member->first_bit == leaf.member->first_bit;
  });
}

std::string where(const Leaves& side, const std::string& path) {
  const auto found = side.find(path);
  if (found == side.end()) return "does not exist";
  return fmt::format("has {} at offset {}", bytes(found->second.member->size),
                     grouped(found->second.offset));
}

class LayoutMismatches final : public Check {
 public:
  using Check::Check;

  void on_launch(const Launch& launch) override {
    for (const TypedMemory::Lead& lead : findings_.names().at_hand().leads()) {
      // What a kernel allocated, the host has never measured.
      if (lead.argument > 0 ||
          (lead.target != nullptr && lead.target->kind != Allocation::kernel_heap)) {
        check(debuginfo::innermost(*lead.type), launch);
      }
    }
  }

 private:
  /// Returns whether it differs. The innermost struct that does is the cause.
  bool check(const Type& device, const Launch& launch) {
    const auto [known, is_new] = differs_.try_emplace(&device, false);
    const Type* host = findings_.names().on_host(device);
    if (!is_new || host == nullptr || device.members.empty()) return known->second;
    for (const debuginfo::Member& member : device.members) {
      if (member.role == debuginfo::Member::Role::field &&
          check(debuginfo::innermost(*member.type), launch)) {
        return known->second = true;
      }
    }
    return known->second = !device.is_from_library && compare(device, *host, launch);
  }

  bool compare(const Type& device, const Type& host, const Launch& launch) {
    const std::vector<Leaf> ours = leaves_of(device), theirs = leaves_of(host);
    const Leaves on_device = by_path(ours), on_host = by_path(theirs);
    bool differs = device.size != host.size;
    const Leaf* first = nullptr;
    for (const auto& [leaves, others] : {std::pair{&ours, &on_host}, {&theirs, &on_device}}) {
      for (const Leaf& leaf : *leaves) {
        if (lies_alike(leaf, *others)) continue;
        const bool on_both = others->contains(leaf.path);
        // A member of one side alone does no harm while it moves nothing.
        differs = differs || on_both;
        if (first == nullptr || leaf.offset < first->offset ||
            (leaf.offset == first->offset && !on_both)) {
          first = &leaf;
        }
      }
    }
    if (!differs) return false;

    Location location = first != nullptr ? first->member->location : device.location;
    if (!location.known()) location = launch.location;
    report::Finding& fault =
        findings_.fault(Kind::layout_mismatch, location,
                        fmt::format("the host and the device lay out {} differently", device.name));
    fault.kernel = launch.kernel->name;
    fault.launch_location = launch.location;
    fault.member = first != nullptr ? device.name + "::" + first->path : device.name;
    if (first != nullptr) {
      fault.notes = {fmt::format("{} {} on the device, and {} on the host.", fault.member,
                                 where(on_device, first->path), where(on_host, first->path))};
    }
    if (device.size != host.size) {
      fault.notes.push_back(fmt::format("The whole has {} on the device, and {} on the host.",
                                        bytes(device.size), grouped(host.size)));
    }
    fault.notes.emplace_back(
        "The file is compiled once for each side, and only the device's pass defines "
        "__CUDA_ARCH__. A GPU does not compare the two, and uses the wrong bytes.");
    return true;
  }

  std::map<const Type*, bool> differs_;
};

}  // namespace

ObserverPointer check_layouts(const Context& context) {
  return std::make_unique<LayoutMismatches>(context);
}

}  // namespace structlings::analysis
