#include "engine/program.hpp"
#include "ptx/block_order.hpp"

namespace structlings::engine {
namespace {

using ptx::Op;
using ptx::Operand;

std::uint8_t inputs_of(ptx::Special special) {
  using enum ptx::Special;
  if (is_any_of(special, tid_x, tid_y, tid_z, warpid)) return Plan::warp;
  if (is_any_of(special, ctaid_x, ctaid_y, ctaid_z)) return Plan::block;
  return special == clock ? Plan::other : Plan::launch;
}

/// Finds the inputs of a kernel's first instructions, which every warp runs with all its lanes.
void find_inputs(const ptx::Function& kernel, std::vector<Plan>& plans) {
  const std::vector<bool> starts = ptx::block_starts(kernel);
  std::vector<unsigned> writers(kernel.register_count);
  for (const ptx::Instruction& in : kernel.code) {
    for (unsigned i = 0; i < in.result_count; ++i) ++writers[in.results[i].index];
  }
  std::vector<std::uint8_t> of_register(kernel.register_count, Plan::other);
  for (std::size_t pc = 0; pc == 0 || !starts[pc]; ++pc) {
    const ptx::Instruction& in = kernel.code[pc];
    if (in.is_guarded() || in.changes_flow() || in.is_collective()) return;
    if (!in.computes() && in.op != Op::argument) continue;
    if (in.result_count != 1 || writers[in.results[0].index] != 1) continue;
    std::uint8_t inputs = Plan::launch;
    for (const Operand source : in.sources) {
      if (source.kind == Operand::reg) inputs |= of_register[source.index];
      if (source.kind == Operand::special) inputs |= inputs_of(ptx::Special(source.index));
    }
    plans[pc].inputs = of_register[in.results[0].index] = inputs;
  }
}

}  // namespace

std::vector<Plan> make_plans(ptx::Function& function) {
  std::vector<Plan> plans(function.code.size());
  for (std::uint32_t pc = plans.size(), plain_run = 0; pc-- != 0;) {
    ptx::Instruction& in = function.code[pc];
    const Compute compute = in.computes() ? select_compute(in) : nullptr;
    if ((in.computes() && compute == nullptr) || (in.op == Op::atomic && !is_known_atomic(in))) {
      in.op = Op::unsupported;
    }
    const bool is_plain = compute != nullptr && !in.is_guarded() && in.result_count == 1 &&
                          in.source_count <= 3 && !in.reads_clock();
    plain_run = is_plain ? plain_run + 1 : 0;
    plans[pc] = {.compute = compute, .plain_run = plain_run};
  }
  if (function.definition->is_kernel) find_inputs(function, plans);
  return plans;
}

}  // namespace structlings::engine
