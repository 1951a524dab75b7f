#include "engine/plan.hpp"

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
void find_inputs(const ptx::Function& kernel, const std::vector<bool>& starts,
                 std::vector<Plan>& plans) {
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

/// The registers whose values must outlast a place at which lanes may wait for others.
std::vector<bool> lasting_registers(const ptx::Function& function,
                                    const std::vector<bool>& starts) {
  std::vector<bool> lasting(function.register_count);
  std::vector<unsigned> written_in(function.register_count);
  unsigned stretch = 0;  // counts those places
  const auto read = [&](Operand source) {
    if (source.kind == Operand::reg && written_in[source.index] != stretch)
      lasting[source.index] = true;
  };
  for (const ptx::Instruction& in : function.code) {
    if (starts[function.index_of(in)] || in.is_collective() ||
        is_any_of(in.op, Op::barrier, Op::call))
      ++stretch;
    read(in.guard);
    for (const Operand source : in.sources) read(source);
    if (in.op == Op::call) {
      for (const Operand binding : function.calls[in.target].bindings) read(binding);
    }
    if (in.is_guarded() || in.is_collective() || in.op == Op::barrier) continue;
    for (unsigned i = 0; i < in.result_count; ++i) written_in[in.results[i].index] = stretch;
  }
  return lasting;
}

}  // namespace

std::vector<Plan> make_plans(ptx::Function& function) {
  const std::vector<bool> starts = ptx::block_starts(function);
  const std::vector<bool> lasting = lasting_registers(function, starts);
  std::vector<Plan> plans(function.code.size());
  for (std::size_t pc = plans.size(), plain_run = 0; pc-- != 0;) {
    ptx::Instruction& in = function.code[pc];
    const Compute compute = in.computes() ? select_compute(in) : nullptr;
    if ((in.computes() && compute == nullptr) || (in.op == Op::atomic && !is_known_atomic(in))) {
      in.op = Op::unsupported;
    }
    const bool is_plain = compute != nullptr && !in.is_guarded() && in.result_count == 1 &&
                          in.source_count <= 3 && !in.reads_clock();
    plain_run = is_plain ? plain_run + 1 : 0;
    plans[pc] = {.compute = compute,
                 .plain_run = static_cast<std::uint32_t>(plain_run),
                 .is_temporary = is_plain && !lasting[in.results[0].index]};
  }
  if (function.definition->is_kernel) find_inputs(function, starts, plans);
  return plans;
}

}  // namespace structlings::engine
