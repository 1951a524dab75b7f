// host-function-on-device. The optimiser drops such a call, and all that follows it, so only the -G
// build still shows it.

#include <set>

#include "analysis/checks/checks.hpp"
#include "analysis/checks/source_flow.hpp"

namespace structlings::analysis {
namespace {

class HostCalls final : public engine::Observer {
 public:
  HostCalls(Findings& findings, DebugBuilds& builds) : findings_(findings), builds_(builds) {}

  void on_launch(const engine::Launch& launch) override {
    // Without the warning, such a call is one that a library has marked as never made.
    if (!seen_.insert(launch.kernel).second || !builds_.of(*launch.kernel).calls_host()) return;
    const SourceFlow flow(builds_.of(*launch.kernel),
                          launch.kernel->entry->function.definition->name);
    for (const Location call : flow.calls_of_host()) {
      report::Finding& fault =
          findings_.fault(Kind::host_function_on_device, call,
                          "the kernel calls a function that exists only on the host");
      fault.kernel = launch.kernel->name;
      fault.launch_location = launch.location;
      fault.notes = {
          "nvcc only warns of this, and names the function in its warning.",
          "It leaves out the call and what depends on it, so a GPU usually reports no error."};
    }
  }

 private:
  Findings& findings_;
  DebugBuilds& builds_;
  std::set<const engine::Kernel*> seen_;
};

}  // namespace

ObserverPointer check_host_calls(Findings& findings, DebugBuilds& builds) {
  return std::make_unique<HostCalls>(findings, builds);
}

}  // namespace structlings::analysis
