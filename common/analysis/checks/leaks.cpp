// Allocations that are still there when the program ends.

#include <fmt/core.h>

#include <map>

#include "analysis/checks/checks.hpp"
#include "analysis/wording.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;

class Leaks final : public Check {
 public:
  using Check::Check;

  void on_exit(bool by_itself) override {
    // A program that was stopped never reached its frees.
    if (!by_itself) return;
    struct Leak {
      std::string provenance;
      std::uint64_t count = 0;
      std::uint64_t size = 0;
    };
    std::map<Location, Leak> by_line;
    context_.memory.for_each_live([&](const Allocation& allocation) {
      if (!allocation.symbol.empty()) return;
      Leak& leak = by_line[allocation.made_by.location];
      leak = {provenance(allocation), leak.count + 1, leak.size + allocation.size};
    });
    for (const auto& [location, leak] : by_line) {
      const std::string what =
          leak.count == 1 ? fmt::format("{} {}", bytes(leak.size), leak.provenance)
                          : fmt::format("{} allocations {}, {} in all,", grouped(leak.count),
                                        leak.provenance, bytes(leak.size));
      findings_.warning(Kind::leak, location,
                        what + (leak.size == 1 ? " was" : " were") + " never freed");
    }
  }
};

}  // namespace

ObserverPointer check_leaks(const Context& context) { return std::make_unique<Leaks>(context); }

}  // namespace structlings::analysis
