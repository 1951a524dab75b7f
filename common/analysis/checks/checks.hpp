#pragma once

// The checks that need nothing but events. Each is one file of this folder.

#include <functional>
#include <memory>

#include "analysis/counts/tally.hpp"
#include "analysis/findings.hpp"
#include "engine/observer.hpp"

namespace structlings::analysis {

class Sketcher;

/// Whether the process may take this many more bytes of memory.
using HasRoom = std::function<bool(std::uint64_t)>;

using ObserverPointer = std::unique_ptr<engine::Observer>;

/// The checks, and the counts of memory traffic. Their order does not matter.
std::vector<ObserverPointer> make_checks(Findings& findings, Tally& tally, Sketcher& sketcher,
                                         DebugBuilds& builds, engine::Memory& memory,
                                         debuginfo::HostCode& host, HasRoom has_room);

ObserverPointer check_bad_accesses(Findings& findings, engine::Memory& memory,
                                   debuginfo::HostCode& host);
ObserverPointer check_layouts(Findings& findings);
ObserverPointer check_refusals(Findings& findings);
ObserverPointer check_shared_aliases(Findings& findings);
ObserverPointer check_races(Findings& findings, Sketcher& sketcher, HasRoom has_room);
ObserverPointer check_uninitialised(Findings& findings);
ObserverPointer check_barriers(Findings& findings, DebugBuilds& builds);
ObserverPointer check_host_calls(Findings& findings, DebugBuilds& builds);
ObserverPointer check_float_memsets(Findings& findings);
ObserverPointer check_leaks(Findings& findings, engine::Memory& memory);
ObserverPointer check_halts(Findings& findings, const Tally& tally);
ObserverPointer check_timing_calls(Findings& findings);

}  // namespace structlings::analysis
