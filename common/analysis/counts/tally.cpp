#include "analysis/counts/tally.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;

constexpr std::size_t most_launches = 2000;
constexpr std::size_t most_launches_with_examples = 200;

}  // namespace

[[gnu::cold]] report::Request request_of(const Access& access, const Tally::Cost& cost,
                                         const Names& names) {
  // The report has no generic space, which is the first of PTX.
  report::Request request{.space = static_cast<report::Space>(static_cast<int>(access.space) - 1),
                          .store = access.kind != Access::load,
                          .width = static_cast<int>(cost.width),
                          .cost = cost.cost,
                          .block = access.step.warp.block,
                          .warp = static_cast<int>(access.step.warp.index),
                          .offsets = std::vector<std::int64_t>(warp_size, -1)};
  if (access.space == Space::global && access.parts.size() > 1)
    request.allocations.resize(warp_size);
  for (const Access::Part& part : access.parts) {
    for (const unsigned lane : Lanes{part.lanes}) {
      request.offsets[lane] =
          access.addresses[lane] - part.region->base + part.region->offset + cost.shift;
      if (!request.allocations.empty()) request.allocations[lane] = &part - access.parts.data();
    }
  }
  const auto& [region, lanes] = access.parts.front();
  const Name name = names.at_hand().name_at(
      *region, access.addresses[first_lane(lanes)] + cost.shift, cost.width);
  request.member = name.member;
  request.expression = name.phrase();
  return request;
}

[[gnu::cold]] void Tally::keep(std::optional<Example>& example, const Access& access,
                               const Cost& cost) {
  example = {cost.waste, request_of(access, cost, names_)};
}

[[gnu::cold]] void Tally::on_launch_end(const Launch& launch) {
  if (report_.launches.size() == most_launches) {
    ++report_.omitted_launches;
  } else {
    report::Launch& entry = report_.launches.emplace_back(
        report::Launch{.kernel = launch.kernel->name,
                       .location = launch.location,
                       .grid = launch.grid,
                       .block = launch.block,
                       .shared_bytes = launch.shared_bytes(),
                       .argument_bytes = launch.arguments.size(),
                       .stream = launch.stream,
                       .kernel_file = std::string(launch.kernel->file().name())});
    for (auto& [number, line] : lines_) {
      entry.counts += line.counts;
      entry.lines.push_back({number, line.counts});
      std::uint64_t most_waste = 0;
      for (const auto& example : line.examples) {
        if (!example || (example->waste <= most_waste && !entry.lines.back().member.empty()))
          continue;
        most_waste = example->waste;
        entry.lines.back().member = example->request.member;
      }
      if (report_.launches.size() > most_launches_with_examples) continue;
      for (auto& example : line.examples) {
        if (example) entry.lines.back().worst.push_back(std::move(example->request));
      }
    }
  }
  lines_.clear();
  running_ = nullptr;
}

void Tally::on_exit(bool) {
  if (running_ != nullptr) on_launch_end(*running_);
}

}  // namespace structlings::analysis
