#include "runtime/host_guard.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "runtime/machine_context.hpp"

namespace structlings::runtime {
namespace {

using namespace engine;

constexpr int open_access = PROT_READ | PROT_WRITE;
/// Each may cut a mapping in three, and Linux allows a process 65,530 of those.
constexpr std::size_t most_watches = 8192;
/// A page that is partly in flight costs two signals an access. After so many, such pages stay
/// open.
constexpr std::uint64_t most_steps = 100'000;
constexpr std::uint64_t pages_opened_together = 32;

/// The pages that this thread has open for one instruction, which may touch several.
struct Stepping {
  std::array<Address, 8> pages;
  unsigned count;
};
[[gnu::tls_model("initial-exec")]] thread_local Stepping stepping;

void protect(Address begin, Address end, int access) {
  if (begin < end) mprotect(reinterpret_cast<void*>(begin), end - begin, access);
}

Address page_of(Address address) { return address / page_size() * page_size(); }

}  // namespace

HostGuard::HostGuard(Device& device, analysis::MissingWaits& waits)
    : device_(device), waits_(waits) {
  waits.on_in_flight = std::bind_front(&HostGuard::on_in_flight, this);
}

HostGuard::Pages HostGuard::pages_of(const Allocation& allocation, Address begin, Address end) {
  // Registered memory shares its first and last page with other data, so those stay open.
  const Address last = allocation.base + allocation.size;
  const Address limit =
      allocation.kind == Allocation::registered ? page_of(last) : ptx::align_up(last, page_size());
  return {std::max(page_of(begin), ptx::align_up(allocation.base, page_size())),
          std::min(ptx::align_up(end, page_size()), limit)};
}

int HostGuard::access_to(const Allocation& allocation, Address page) const {
  if (waits_.in_the_way(allocation, Access::store, page, page + page_size()) == nullptr)
    return open_access;
  const bool is_only_read =
      waits_.in_the_way(allocation, Access::load, page, page + page_size()) == nullptr;
  return !is_only_read ? PROT_NONE : can_single_step ? PROT_READ : open_access;
}

void HostGuard::refresh(Pages pages) const {
  const Allocation* allocation = device_.memory.near(pages.begin);
  if (allocation == nullptr || allocation->freed) return;
  for (Address page = pages.begin; page < pages.end;) {
    const Address first = page;
    const int access = access_to(*allocation, page);
    do {
      page += page_size();
    } while (page < pages.end && access_to(*allocation, page) == access);
    protect(first, page, access);
  }
}

void HostGuard::open_for_call(Pages pages) {
  protect(pages.begin, pages.end, open_access);
  stale_.push_back(pages);
}

void HostGuard::on_in_flight(const Allocation& allocation, const analysis::Use& use) {
  std::deque<Watch>& watches = watches_[use.ticket.stream];
  for (const analysis::AddressRanges& ranges : use.ranges) {
    for (const auto& [begin, end] : ranges.all()) {
      const Pages pages = pages_of(allocation, begin, end);
      Watch* last = watches.empty() ? nullptr : &watches.back();
      const bool continues = last != nullptr && last->ticket == use.ticket &&
                             pages.begin <= last->pages.end && pages.begin >= last->pages.begin &&
                             last->pages.begin >= allocation.base;
      if (continues) {
        stale_.back().end = last->pages.end = std::max(last->pages.end, pages.end);
      } else if (pages.begin < pages.end && watch_count_ < most_watches) {
        watches.push_back({use.ticket, pages});
        stale_.push_back(pages);
        ++watch_count_;
      }
    }
  }
  if (watches.empty()) watches_.erase(use.ticket.stream);
}

void HostGuard::on_transfer(const Transfer& transfer) {
  for (const Transfer::End* end : {&transfer.to, transfer.from ? &*transfer.from : nullptr}) {
    if (end == nullptr || end->allocation == nullptr || !end->allocation->host_can_access())
      continue;
    open_for_call(pages_of(*end->allocation, end->address, end->address + transfer.extent(*end)));
  }
}

void HostGuard::on_wait(const Wait&) {
  for (auto stream = watches_.begin(); stream != watches_.end();) {
    std::deque<Watch>& watches = stream->second;
    for (; !watches.empty() && device_.stream_order.host_has_waited(watches.front().ticket);
         --watch_count_) {
      stale_.push_back(watches.front().pages);
      watches.pop_front();
    }
    stream = watches.empty() ? watches_.erase(stream) : std::next(stream);
  }
}

void HostGuard::on_free(const Allocation& allocation, const Call&, int) {
  if (!allocation.host_can_access()) return;
  const Pages all = pages_of(allocation, allocation.base, allocation.base + allocation.size);
  protect(all.begin, all.end, open_access);
}

void HostGuard::on_return(const Call&) {
  for (const Pages pages : std::exchange(stale_, {})) refresh(pages);
}

void HostGuard::on_exit(bool) {
  device_.memory.for_each_live(
      [&](const Allocation& allocation) { on_free(allocation, {}, no_stream); });
}

bool HostGuard::claim_fault(Address address, ucontext_t& context) {
  const Allocation* allocation = device_.memory.near(address);
  if (allocation == nullptr || allocation->freed || !allocation->host_can_access()) return false;
  const Pages page = pages_of(*allocation, address, address + 1);
  if (page.begin >= page.end || page.begin > address) return false;

  // This thread has the device, so a call in progress is its own.
  if (device_.call != nullptr) {
    const Address span = pages_opened_together * page_size();
    open_for_call(pages_of(*allocation, address / span * span, address / span * span + span));
    return true;
  }
  const Access::Kind kind = was_write(context) ? Access::store : Access::load;
  if (const analysis::Use* use = waits_.in_the_way(*allocation, kind, address, address + 1)) {
    waits_.report_host_access(*use, *allocation, kind,
                              device_.host_code.current(program_counter(context)));
    on_free(*allocation, {}, no_stream);
    return true;
  }
  protect(page.begin, page.end, open_access);
  if (can_single_step && access_to(*allocation, page.begin) != open_access &&
      ++steps_ < most_steps && stepping.count < stepping.pages.size()) {
    stepping.pages[stepping.count++] = page.begin;
    single_step(context, true);
  }
  return true;
}

bool HostGuard::claim_step(ucontext_t& context) {
  if (stepping.count == 0) return false;
  while (stepping.count != 0) {
    const Address page = stepping.pages[--stepping.count];
    refresh({page, page + page_size()});
  }
  single_step(context, false);
  return true;
}

void HostGuard::admit_system_call(const void* bytes, std::size_t size, Access::Kind kind) {
  const auto begin = reinterpret_cast<Address>(bytes);
  const Allocation* allocation = device_.memory.near(begin);
  if (allocation == nullptr || allocation->freed || !allocation->host_can_access()) return;
  // A read may bring fewer bytes than it asks for, so only its first is sure to be used.
  if (const analysis::Use* use =
          waits_.in_the_way(*allocation, kind, begin, begin + (kind == Access::load ? size : 1))) {
    waits_.report_host_access(*use, *allocation, kind, device_.host_code.current());
  }
  const Pages pages = pages_of(*allocation, begin, begin + size);
  protect(pages.begin, pages.end, open_access);
}

}  // namespace structlings::runtime
