#pragma once

#include <ucontext.h>

#include <deque>
#include <map>
#include <vector>

#include "analysis/checks/missing_wait.hpp"
#include "runtime/device.hpp"

namespace structlings::runtime {

/// Catches the host touching pinned or managed memory that is in flight, by closing those pages.
/// They stay closed during runtime calls, since other threads go on: the simulator opens what it
/// needs as it comes to it.
class HostGuard final : public engine::Observer {
 public:
  using Address = engine::Address;
  using Allocation = engine::Allocation;

  HostGuard(Device& device, analysis::MissingWaits& waits);

  void on_transfer(const engine::Transfer& transfer) override;
  void on_wait(const engine::Wait&) override;
  void on_free(const Allocation& allocation, const engine::Call&, int) override;
  void on_return(const engine::Call&) override;
  void on_exit(bool) override;

  /// For SIGSEGV and SIGTRAP. They return whether the signal was ours, and the host can go on.
  bool claim_fault(Address address, ucontext_t& context);
  bool claim_step(ucontext_t& context);
  /// The kernel's own code is about to use these bytes, and would fail where the host's gets a
  /// signal.
  void admit_system_call(const void* bytes, std::size_t size, engine::Access::Kind kind);

 private:
  /// Whole pages of one allocation.
  struct Pages {
    Address begin = 0;
    Address end = 0;
  };
  struct Watch {
    analysis::Ticket ticket;
    Pages pages;
  };

  void on_in_flight(const Allocation& allocation, const analysis::Use& use);
  static Pages pages_of(const Allocation& allocation, Address begin, Address end);
  int access_to(const Allocation& allocation, Address page) const;
  void open_for_call(Pages pages);
  /// Gives each page the access that the work in flight leaves the host.
  void refresh(Pages pages) const;

  Device& device_;
  analysis::MissingWaits& waits_;
  std::map<int, std::deque<Watch>> watches_;  ///< By stream.
  std::size_t watch_count_ = 0;
  std::vector<Pages> stale_;  ///< To be refreshed when the call returns.
  std::uint64_t steps_ = 0;
};

/// From now on, the program's reads and writes of files go past this guard first.
void guard_input_and_output(HostGuard& guard);

}  // namespace structlings::runtime
