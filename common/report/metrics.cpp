#include "report/metrics.hpp"

#include <algorithm>

namespace structlings::report {
namespace {

Cost all_of_it(std::uint64_t amount) { return {amount, amount}; }

constexpr MetricFacts metric_table[] = {
    {Metric::global_sectors, Diagram::sectors, "this line moves {}", "sector",
     [](auto& c) { return Cost(c.unused_global_bytes(), c.global_sectors()); }, Space::global},
    {Metric::global_requests, Diagram::trips, "this line makes {} to global memory", "request",
     [](auto& c) { return Cost(c.global_load_requests, c.global_requests()); }},
    {Metric::global_atomics, Diagram::atomics, "this line makes {} on global memory", "atomic",
     [](auto& c) { return all_of_it(c.global_atomic_lanes); }},
    {.metric = Metric::footprint,
     .diagram = Diagram::sectors,
     .of_line = [](auto& c) { return all_of_it(c.footprint_sectors); },
     .names_member = false},
    {Metric::shared_stores, Diagram::shared_stores, "this line makes {} to shared memory",
     "store request", [](auto& c) { return all_of_it(c.shared_store_requests); }},
    {Metric::shared_wavefronts, Diagram::banks, "this line takes {}", "wavefront",
     [](auto& c) { return Cost(c.shared_conflict_wavefronts, c.shared_wavefronts()); },
     Space::shared},
    {Metric::constant_addresses, Diagram::constant, "this line reads {} of constant memory",
     "extra address", [](auto& c) { return all_of_it(c.constant_addresses - c.constant_requests); },
     Space::constant},
    {.metric = Metric::local_bytes,
     .diagram = Diagram::traffic,
     .headline = "this line moves {} of local memory",
     .noun = "byte",
     .of_line = [](auto& c) { return all_of_it(c.local_bytes()); },
     .names_member = false},
    {.metric = Metric::calls,
     .diagram = Diagram::pointers,
     .headline = "this line adds to the runtime calls",
     .of_call = [](auto& call) -> std::uint64_t { return call.kind != Operation::free; }},
    {.metric = Metric::device_bytes,
     .diagram = Diagram::pointers,
     .headline = "this line allocates the most device memory",
     .of_call = [](auto& call) { return call.kind == Operation::allocate ? call.bytes : 0; }},
    {Metric::order, Diagram::streams, "this call keeps work from overlapping"},
};
static_assert(std::size(metric_table) == names_of(Metric{}).size());

}  // namespace

const MetricFacts& facts_of(Metric metric) {
  return *std::find_if(std::begin(metric_table), std::end(metric_table),
                       [&](const MetricFacts& facts) { return facts.metric == metric; });
}

}  // namespace structlings::report
