#pragma once

#include <cstring>
#include <map>
#include <set>

#include "analysis/findings.hpp"
#include "engine/events.hpp"

namespace structlings::analysis {

/// Calls `visit` with the offset and the value of each word that could be a pointer.
template <class Visit>
void for_each_word(std::span<const std::byte> bytes, std::uint64_t most_bytes, Visit visit) {
  engine::Address word = 0;
  for (std::uint64_t offset = 0; offset + sizeof word <= std::min(bytes.size(), most_bytes);
       offset += sizeof word) {
    std::memcpy(&word, &bytes[offset], sizeof word);
    visit(offset, word);
  }
}

/// Whether this process has a page there.
bool is_mapped(engine::Address address);

/// Whether an address that is in no allocation looks like one of the host's.
bool is_host_address(engine::Address address);

/// The pointer that a bad access most surely went through, or null.
const TypedMemory::Lead* pointer_behind(const TypedMemory& typed, engine::Address address,
                                        const engine::Region* region);

/// Works out how a host address reached a kernel, by following pointers from its arguments.
class PointerTrail {
 public:
  PointerTrail(engine::Memory& memory, debuginfo::HostCode& host) : memory_(memory), host_(host) {}

  void note(const engine::Transfer& transfer);
  void note(const engine::Launch& launch);
  void note(const engine::Allocation& variable, engine::Address stand_in) {
    stand_ins_[stand_in] = &variable;
  }

  /// Sentences on where the address came from, what it is, and data that no kernel could reach.
  /// `pointer` is the name of what held it, if that is known.
  std::vector<std::string> explain(const engine::Launch& launch, engine::Address address,
                                   const Name& pointer);

 private:
  std::string what_lies_at(engine::Address address);

  engine::Memory& memory_;
  debuginfo::HostCode& host_;
  std::map<std::size_t, engine::Address> filled_;  ///< Allocations, and where a copy came from.
  std::set<std::size_t> given_;                    ///< Allocations that an argument pointed to.
  std::map<engine::Address, const engine::Allocation*> stand_ins_;
};

}  // namespace structlings::analysis
