// Which variable of the host lies at an address.

#include <unwind.h>

#include "debuginfo/entry.hpp"
#include "debuginfo/host_code.hpp"
#include "debuginfo/names.hpp"

namespace structlings::debuginfo {
namespace {

struct StackFrame {
  const char* code;
  std::uint64_t top;  ///< DWARF's canonical frame address.
};

/// The frame on this thread's stack that holds the address.
std::optional<StackFrame> frame_holding(std::uint64_t address) {
  struct Search {
    std::uint64_t address;
    const char* code = nullptr;
    std::optional<StackFrame> found;
  } search{address};
  // The unwinder gives a frame's code together with the top of the frame that it called.
  const auto visit = [](_Unwind_Context* context, void* state) {
    Search& wanted = *static_cast<Search*>(state);
    if (const std::uint64_t top = _Unwind_GetCFA(context); top > wanted.address) {
      if (wanted.code != nullptr) wanted.found = {wanted.code, top};
      return _URC_END_OF_STACK;
    }
    wanted.code = reinterpret_cast<const char*>(_Unwind_GetIP(context)) - 1;
    return _URC_NO_REASON;
  };
  constexpr std::uint64_t largest_stack = std::uint64_t{1} << 30;
  if (address - reinterpret_cast<std::uint64_t>(&search) < largest_stack)
    _Unwind_Backtrace(visit, &search);
  return search.found;
}

/// Its distance from the top of the frame, if it lies there whole at this point of the code.
std::optional<std::int64_t> place_in_frame(const Entry& variable, std::uint64_t code) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation_addr(dwarf_attr(&variable.die, DW_AT_location, &attribute), code, &steps,
                             &count, 1) != 1 ||
      count != 1 || steps[0].atom != DW_OP_fbreg) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(steps[0].number);
}

}  // namespace

const std::vector<HostVariable>& HostCode::locals_at(const char* code) {
  const auto [locals, is_new] = locals_.try_emplace(code);
  const Mapped mapped = is_new ? mapped_at(code) : Mapped();
  if (mapped.binary == nullptr) return locals->second;
  for (const Entry& scope : scopes_at(*mapped.binary, mapped.address)) {
    for (const Entry& variable : scope.children()) {
      const auto place = variable.tag() == DW_TAG_variable
                             ? place_in_frame(variable, mapped.address)
                             : std::nullopt;
      const auto type = variable.reference(DW_AT_type);
      Dwarf_Word size = 0;
      if (!place || !type || dwarf_aggregate_size(&type->die, &size) != 0) continue;
      locals->second.push_back(
          {std::string(variable.text(DW_AT_name)), static_cast<std::uint64_t>(*place), size});
    }
  }
  return locals->second;
}

std::optional<HostVariable> HostCode::variable_at(std::uint64_t address) {
  std::optional<HostVariable> found;
  if (const std::optional<StackFrame> frame = frame_holding(address)) {
    for (HostVariable local : locals_at(frame->code)) {
      local.base += frame->top;
      // Variables whose lives do not overlap can share a place. The largest is the safe guess.
      const std::uint64_t end = local.base + local.size;
      if (address >= local.base && address < end && (!found || end > found->base + found->size))
        found = local;
    }
  } else if (const Mapped mapped = mapped_at(reinterpret_cast<const void*>(address));
             mapped.binary != nullptr) {
    if (const auto symbol = mapped.binary->object_at(mapped.address)) {
      found = {source_name(symbol->name), symbol->address + address - mapped.address, symbol->size};
    }
  }
  return found;
}

}  // namespace structlings::debuginfo
