// Which lanes run next. A warp's strands run deepest call first, then lowest program counter
// first, which `ptx::order_blocks` makes the order in which a card reconverges them.

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "engine/executor/other_orders.hpp"

namespace structlings::engine {
namespace {

using ptx::Op;
using ptx::Special;

constexpr std::uint32_t no_horizon = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t ticks_between_clock_reads = 1024;
// What these count as, in steps.
constexpr std::uint64_t steps_of_a_launch = 2000;
constexpr std::uint64_t steps_of_a_strand = 12;
constexpr std::uint64_t steps_of_a_traced_instruction = 16;

Row& special(Warp& warp, Special name, unsigned axis = 0) {
  return warp.specials[static_cast<unsigned>(name) + axis];
}

void set_up(Warp& warp, const Launch& launch, unsigned index) {
  warp.launch = &launch;
  warp.index = index;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    if (warp.thread(lane) < volume(launch.block)) warp.lanes |= lane_bit(lane);
    const Dim3 thread = coordinates(warp.thread(lane), launch.block);
    for (unsigned axis = 0; axis < 3; ++axis) {
      special(warp, Special::tid_x, axis)[lane] = thread[axis];
      special(warp, Special::ntid_x, axis)[lane] = launch.block[axis];
      special(warp, Special::nctaid_x, axis)[lane] = launch.grid[axis];
    }
    special(warp, Special::laneid)[lane] = lane;
    special(warp, Special::lanemask_eq)[lane] = lane_bit(lane);
    special(warp, Special::lanemask_lt)[lane] = low_bits(lane);
    special(warp, Special::lanemask_le)[lane] = low_bits(lane + 1);
    special(warp, Special::lanemask_gt)[lane] = ~low_bits(lane + 1);
    special(warp, Special::lanemask_ge)[lane] = ~low_bits(lane);
  }
  special(warp, Special::warpid).fill(index);
  special(warp, Special::dynamic_smem_size).fill(launch.dynamic_shared_bytes);
}

[[gnu::always_inline]] inline void compute(Frame& frame, const ptx::Instruction& in,
                                           const Plan& plan, Mask lanes) {
  Operands& operands = plan.operands;
  if (plan.bound_to != frame.registers.data()) {
    plan.bound_to = frame.registers.data();
    for (unsigned i = 0; i < in.source_count; ++i) {
      operands.sources[i] = &frame.read(in.sources[i]);
      if (in.sources[i].kind == ptx::Operand::special) plan.bound_to = nullptr;  // it is the warp's
    }
    for (unsigned i = 0; i < in.result_count; ++i)
      operands.results[i] = &frame.registers[in.results[i].index];
  }
  // Only the lanes of this frame have registers worth keeping.
  if (lanes == frame.lanes || plan.is_temporary) return plan.compute(in, operands);
  std::array<Register, 4> scratch;
  plan.compute(in, {{&scratch[0], &scratch[1], &scratch[2], &scratch[3]}, operands.sources});
  for (unsigned i = 0; i < in.result_count; ++i)
    copy_lanes(*operands.results[i], scratch[i], lanes);
}

/// The interpreter's inner loop. Returns the steps that it took.
std::uint64_t compute_all(Warp& warp, Frame& frame, const ptx::Instruction* in,
                          std::span<const Plan> plans, Mask lanes) {
  std::uint64_t steps = 0, issue_slots = 0;
  for (const Plan& plan : plans) {
    if ((plan.inputs & frame.changed) != 0) compute(frame, *in, plan, lanes);
    steps += plan.steps;
    issue_slots += plan.issue_slots;
    ++in;
  }
  warp.issue_slots += issue_slots;
  return steps;
}

/// Whether two accesses give the same in either order, apart from the rounding of a float sum.
bool commute(const ptx::Instruction& a, const ptx::Instruction& b) {
  using enum ptx::Mode;
  return a.result_count + b.result_count == 0 && a.mode == b.mode &&
         (is_any_of(a.mode, add, bit_and, bit_or, bit_xor) ||
          (is_any_of(a.mode, min, max) && a.type == b.type));
}

bool runs_before(const Strand& a, const Strand& b) {
  if ((a.state == Strand::ready) != (b.state == Strand::ready)) return a.state == Strand::ready;
  return a.frame->depth != b.frame->depth ? a.frame->depth > b.frame->depth : a.pc < b.pc;
}

}  // namespace

Executor::Executor(Engine& engine, Launch& launch)
    : engine_(engine),
      launch_(launch),
      shared_(launch.kernel->shared),
      arguments_{.space = Space::param,
                 .base = window::arguments + window::size / 2,
                 .size = launch.arguments.size(),
                 .bytes = launch.arguments.data()} {
  make_room_for_block(warps_, shared_bytes_);
  point_to_shared_bytes();
}

void Executor::make_room_for_block(std::vector<Warp>& warps,
                                   std::vector<std::byte>& shared_bytes) const {
  warps.resize((volume(launch_.block) + warp_size - 1) / warp_size);
  for (unsigned index = 0; index < warps.size(); ++index) set_up(warps[index], launch_, index);
  shared_bytes.assign(launch_.shared_bytes(), std::byte{0xCD});
}

void Executor::point_to_shared_bytes() {
  for (Region& region : shared_) {
    region.bytes = shared_bytes_.data() + region.offset;
    if (region.dynamic) region.size = launch_.dynamic_shared_bytes;
  }
}

Failure Executor::run() {
  Failure failure = Failure::none;
  launch_.kernel->bind_shared();
  engine_.observers.tell_of_launch(launch_);
  launch_.steps = steps_of_a_launch;
  try {
    if (launch_.schedule != 0) {
      OtherOrder(*this).run();
    } else {
      for (std::uint64_t block = 0; block < volume(launch_.grid); ++block) run_block(block);
    }
  } catch (const Abort& abort) {
    failure = abort.failure;
    engine_.observers.tell(&Observer::on_abort);
  }
  engine_.steps += launch_.steps;
  engine_.observers.tell(&Observer::on_launch_end, launch_);
  return failure;
}

void Executor::begin_block(std::uint64_t block) {
  engine_.observers.tell(&Observer::on_block, launch_, block);
  const Dim3 place = coordinates(block, launch_.grid);
  for (Warp& warp : warps_) {
    warp.block = block;
    warp.live = warp.lanes;
    warp.traced = warp.is_busy = false;
    warp.issue_slots = 0;
    for (unsigned axis = 0; axis < 3; ++axis) {
      Row& row = special(warp, Special::ctaid_x, axis);
      if (row[0] != place[axis]) row.fill(place[axis]);
    }
  }
}

void Executor::start_warp(Warp& warp) {
  Frame& frame = enter(warp, *launch_.kernel->entry, nullptr, warp.lanes);
  check_time({warp, frame, frame.instruction(0), warp.lanes});
  std::uint32_t pc = 0;
  while ((frame.routine->plans[pc].inputs & frame.changed) == 0) ++pc;
  run_strand(warp, {&frame, pc, warp.lanes}, no_horizon);
}

void Executor::run_block(std::uint64_t block) {
  begin_block(block);
  // A warp that gets the frame that it had in the last block has less to work out.
  spare_frames_.clear();
  for (auto frame = frames_.rbegin(); frame != frames_.rend(); ++frame)
    spare_frames_.push_back(&*frame);
  for (bool starting = true;; starting = false) {
    bool yielded = false;
    bool running = false;
    for (Warp& warp : warps_) {
      // Entering late lets a warp reuse the registers of one that has finished, still in the cache.
      if (starting) start_warp(warp);
      yielded = run_warp(warp) || yielded;
      running = running || warp.live != 0;
    }
    if (!running) break;
    if (!yielded) release_barrier();
  }
}

/// Adds a strand to its warp, joined with one that is at the same place.
void Executor::park(Warp& warp, const Strand& strand) {
  if (strand.lanes == 0) return;
  for (Strand& other : warp.strands) {
    if (other.frame != strand.frame || other.pc != strand.pc) continue;
    other.lanes |= strand.lanes;
    if (other.state != strand.state) other.state = Strand::ready;
    return;
  }
  warp.strands.push_back(strand);
}

/// Returns whether the warp could go on and is only giving the others a turn.
bool Executor::run_warp(Warp& warp) {
  std::vector<Strand>& strands = warp.strands;
  while (!strands.empty() && !turn_is_over_) {
    const auto next = std::min_element(strands.begin(), strands.end(), runs_before);
    if (next->state != Strand::ready) {
      bool yielded = false;
      for (Strand& strand : strands) {
        if (strand.state != Strand::yielded) continue;
        strand.state = Strand::ready;
        yielded = true;
      }
      if (yielded || !release_lanes(warp)) return yielded;
      continue;
    }
    Strand strand = *next;
    strands.erase(next);
    std::uint32_t horizon = no_horizon;
    for (auto other = strands.begin(); other != strands.end();) {
      if (other->frame == strand.frame && other->pc == strand.pc) {
        strand.lanes |= other->lanes;
        other = strands.erase(other);
        continue;
      }
      if (other->frame == strand.frame && other->state == Strand::ready) {
        horizon = std::min(horizon, other->pc);
      }
      ++other;
    }
    run_strand(warp, strand, horizon);
  }
  return false;
}

/// Runs until the strand splits, waits, calls, or reaches `horizon`, where other lanes are.
void Executor::run_strand(Warp& warp, const Strand& strand, std::uint32_t horizon) {
  Frame& frame = *strand.frame;
  const Plan* const plans = frame.routine->plans.data();
  const ptx::Instruction* const code = &frame.instruction(0);
  std::uint32_t pc = strand.pc;
  launch_.steps += steps_of_a_strand;
  while (pc < horizon) {
    const Plan& plan = plans[pc];
    const ptx::Instruction& instruction = code[pc];
    if (warp.traced) {
      launch_.steps += steps_of_a_traced_instruction;
      engine_.observers.tell_of_instruction({warp, frame, instruction, strand.lanes});
    } else if (plan.plain_run != 0) {
      const std::uint32_t count = std::min(plan.plain_run, horizon - pc);
      launch_.steps += compute_all(warp, frame, &instruction, {&plan, count}, strand.lanes);
      pc += count;
      continue;
    }
    ++pc;
    launch_.steps += plan.steps;
    warp.issue_slots += plan.issue_slots;
    const Mask lanes = instruction.is_guarded()
                           ? strand.lanes & lanes_where(frame, instruction.guard)
                           : strand.lanes;
    if (lanes == 0) continue;

    if (instruction.accesses_memory()) {
      const Step step{warp, frame, instruction, lanes};
      access_memory(step, frame);
      if ((instruction.meets() || other_order_ != nullptr) && ends_turn(step)) break;
    } else if (plan.compute != nullptr) {
      if (instruction.reads_clock())
        special(warp, Special::clock).fill(clock_ += ticks_between_clock_reads);
      compute(frame, instruction, plan, lanes);
    } else if (instruction.op == Op::argument) {
      load_argument(frame, instruction, lanes);
    } else if (instruction.op == Op::fence) {
      engine_.observers.tell(&Observer::on_fence, Step{warp, frame, instruction, lanes});
    } else if (instruction.op != Op::nothing) {
      const bool loops = instruction.op == Op::branch && instruction.target < pc;
      if (loops) check_time({warp, frame, instruction, lanes});
      if (instruction.laps_barrier)
        engine_.observers.tell(&Observer::on_lap, Step{warp, frame, instruction, lanes});
      const bool yields = loops && polling_ >= polling_turn;
      if (instruction.op == Op::branch && lanes == strand.lanes && !yields) {
        pc = instruction.target;
        continue;
      }
      park(warp, {&frame, pc, strand.lanes & ~lanes});
      if (!yields) return transfer_control(warp, {&frame, pc - 1, lanes});
      polling_ = 0;
      return park(warp, {&frame, instruction.target, lanes, Strand::yielded});
    }
  }
  park(warp, {&frame, pc, strand.lanes});
}

/// After an access. Notes whether warps meet, and returns whether this one must now give way.
bool Executor::ends_turn(const Step& step) {
  if (window::holds(window::local, addresses_[0])) return false;
  if (other_order_ != nullptr) return turn_is_over_ = other_order_->ends_turn(step);
  const std::pair warp(step.warp.block, step.warp.index);
  if (meetings_.first == nullptr) meetings_ = {&step.instruction, warp};
  if (meetings_.first_warp != warp) meetings_.of_several_warps = true;
  if (!commute(*meetings_.first, step.instruction)) meetings_.all_commute = false;
  launch_.warps_meet = meetings_.of_several_warps && !meetings_.all_commute;
  return false;
}

void Executor::transfer_control(Warp& warp, const Strand& strand) {
  const ptx::Instruction& instruction = strand.instruction();
  const Step step = step_of(warp, strand);
  switch (instruction.op) {
    case Op::branch:
      return park(warp, {strand.frame, instruction.target, strand.lanes});
    case Op::indexed_branch:
      check_time(step);
      for (const unsigned lane : Lanes{strand.lanes}) {
        const auto& table = strand.frame->routine->function.branch_tables[instruction.target];
        const std::uint32_t index = strand.frame->read(instruction.sources[0])[lane];
        if (index >= table.size()) lack(step, "a jump out of its table");
        park(warp, {strand.frame, table[index], lane_bit(lane)});
      }
      return;
    case Op::call:
      check_time(step);
      return call(warp, strand);
    case Op::ret:
    case Op::exit:
      return leave(warp, strand, instruction.op == Op::exit);
    case Op::barrier:
      return warp.strands.push_back({strand.frame, strand.pc, strand.lanes, Strand::at_barrier});
    case Op::trap:
      engine_.observers.tell(&Observer::on_trap, step, std::string_view{});
      throw Abort{Failure::trap};
    case Op::unsupported:
      lack(step, ptx::describe_unsupported(instruction.text));
    default:
      return exchange(warp, strand);
  }
}

void Executor::lack(const Step& step, std::string_view what) {
  const std::string message = fmt::format("the simulator does not support {}", what);
  engine_.observers.tell(&Observer::on_unsupported, message, step.location());
  throw Abort{Failure::unsupported};
}

void Executor::check_time(const Step& step) {
  if (engine_.steps + launch_.steps <= engine_.step_limit.load(std::memory_order_relaxed)) return;
  engine_.observers.tell(&Observer::on_limit, step);
  throw Abort{Failure::limit};
}

}  // namespace structlings::engine
