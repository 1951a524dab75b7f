// Warns a program that asks how long its work took.

#include "analysis/checks/checks.hpp"

namespace structlings::analysis {
namespace {

class TimingCalls final : public Check {
 public:
  using Check::Check;

  void on_call(const engine::Call& call) override {
    if (call.name != "cudaEventElapsedTime") return;
    findings_.warning(Kind::meaningless_time, call.location, "this elapsed time is meaningless")
        .notes = {"The simulator never predicts a time; it always answers 1 ms. Measure on a GPU."};
  }
};

}  // namespace

ObserverPointer check_timing_calls(const Context& context) {
  return std::make_unique<TimingCalls>(context);
}

}  // namespace structlings::analysis
