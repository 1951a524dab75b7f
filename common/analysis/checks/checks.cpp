#include "analysis/checks/checks.hpp"

#include <iterator>

namespace structlings::analysis {

std::vector<ObserverPointer> make_checks(Findings& findings, Tally& tally, Sketcher& sketcher,
                                         DebugBuilds& builds, engine::Memory& memory,
                                         debuginfo::HostCode& host, HasRoom has_room) {
  ObserverPointer all[] = {check_layouts(findings),
                           check_shared_aliases(findings),
                           check_races(findings, sketcher, std::move(has_room)),
                           check_float_memsets(findings),
                           check_uninitialised(findings),
                           check_bad_accesses(findings, memory, host),
                           check_refusals(findings),
                           check_barriers(findings, builds),
                           check_halts(findings, tally),
                           check_timing_calls(findings),
                           check_leaks(findings, memory),
                           count_traffic(tally)};
  return {std::make_move_iterator(std::begin(all)), std::make_move_iterator(std::end(all))};
}

}  // namespace structlings::analysis
