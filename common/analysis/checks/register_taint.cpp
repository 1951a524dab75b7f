#include "analysis/checks/register_taint.hpp"

#include <optional>

namespace structlings::analysis {
namespace {

using namespace engine;
using ptx::Op;

const Taint clean;

/// One bit for each source whose bits the instruction only moves about. Run on their taint in
/// place of their values, it moves the taint in the same way.
unsigned moved_sources(const ptx::Instruction& instruction) {
  switch (instruction.op) {
    case Op::cvt:
      return ptx::is_float(instruction.type) || ptx::is_float(instruction.source_type) ||
                     instruction.saturate
                 ? 0
                 : 0b1;
    case Op::mov:
    case Op::unpack:
    case Op::shl:
    case Op::shr:
    case Op::bfe:
      return 0b1;
    case Op::selp:
    case Op::shf:
    case Op::prmt:
    case Op::bfi:
      return 0b11;
    case Op::pack:
      return 0b1111;
    default:
      return 0;
  }
}

std::uint64_t bits_of(ptx::Type type) {
  return type == ptx::Type::pred ? 1 : low_bits(8 * ptx::size_of(type));
}

/// One lane's operand or result.
struct Value {
  std::uint64_t value = 0;
  std::uint64_t unknown = 0;
  std::uint64_t computed = 0;

  std::uint64_t least() const { return value & ~unknown; }
  std::uint64_t most() const { return value | unknown; }
};

bool is_comparison_decided(const ptx::Instruction& in, Value a, Value b) {
  const std::uint64_t width = bits_of(in.type), unknown = (a.unknown | b.unknown) & width;
  if (in.outcomes == ptx::equal || in.outcomes == (ptx::less | ptx::greater)) {
    return ((a.value ^ b.value) & ~unknown & width) != 0;
  }
  const std::uint64_t sign = ptx::is_signed(in.type) ? width / 2 + 1 : 0;
  const auto holds = [&](std::uint64_t x, std::uint64_t y) {
    x = (x ^ sign) & width;
    y = (y ^ sign) & width;
    return (in.outcomes & (x < y ? ptx::less : x == y ? ptx::equal : ptx::greater)) != 0;
  };
  return (unknown & sign) == 0 && holds(a.least(), b.most()) == holds(a.most(), b.least());
}

/// The taint of an integer operation in which a bit depends only on some of its sources' bits, as
/// code for bit-fields relies on. Nothing for any other.
std::optional<Value> by_the_bit(const ptx::Instruction& in, Value a, Value b, Value c) {
  if (ptx::is_float(in.type) || in.saturate || in.carry_in || in.carry_out ||
      in.mode == ptx::Mode::hi)
    return std::nullopt;
  const std::uint64_t unknown = a.unknown | b.unknown, computed = a.computed | b.computed;
  // An unknown bit that meets a zero is only copied.
  const std::uint64_t changed = (a.unknown & b.most()) | (b.unknown & a.most());
  const auto upwards = [](std::uint64_t bits) { return bits | (0 - bits); };
  switch (in.op) {
    case Op::bit_and:  // A known 0 decides an `and`, and a known 1 decides an `or`.
      return Value{0, unknown & a.most() & b.most(), computed};
    case Op::bit_or:
      return Value{0, unknown & ~a.least() & ~b.least(), computed};
    case Op::bit_xor:
      return Value{0, unknown, computed | changed};
    case Op::bit_not:
      return Value{0, unknown, unknown};
    case Op::add:
    case Op::sub: {
      const std::uint64_t spread =
          unknown | (in.op == Op::add ? (a.least() + b.least()) ^ (a.most() + b.most())
                                      : (a.least() - b.most()) ^ (a.most() - b.least()));
      const bool negates = in.op == Op::sub && b.unknown != 0;
      const bool is_whole = (a.unknown & bits_of(in.type)) == bits_of(in.type) ||
                            (b.unknown & bits_of(in.type)) == bits_of(in.type);
      return Value{
          0, spread,
          negates || is_whole ? spread : computed | upwards(changed) | (spread & ~unknown)};
    }
    case Op::neg:
    case Op::mul:
    case Op::mad:
      return Value{0, upwards(unknown | c.unknown), ~std::uint64_t{0}};
    case Op::setp:
      if (c.unknown == 0 && is_comparison_decided(in, a, b)) return Value{};
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

void RegisterTaint::enter(const Frame& frame) {
  if (frame.id < frames_.size()) frames_[frame.id].clear();
}

const Taint& RegisterTaint::of(const Frame& frame, ptx::Operand operand) const {
  const bool known = operand.kind == ptx::Operand::reg && frame.id < frames_.size() &&
                     operand.index < frames_[frame.id].size();
  return known ? frames_[frame.id][operand.index] : clean;
}

void RegisterTaint::assign(const Step& step, unsigned result, const Taint& taint) {
  const ptx::Operand operand = step.instruction.results[result];
  if (((taint.lanes | of(step.frame, operand).lanes) & step.lanes) == 0) return;
  if (frames_.size() <= step.frame.id) frames_.resize(step.frame.id + 1);
  std::vector<Taint>& registers = frames_[step.frame.id];
  if (registers.size() <= operand.index) registers.resize(operand.index + 1);

  Taint& target = registers[operand.index];
  target.lanes &= ~step.lanes;
  for (const unsigned lane : Lanes{taint.lanes & step.lanes}) {
    if (taint.bits[lane] == 0) continue;
    target.bits[lane] = taint.bits[lane];
    target.computed[lane] = taint.computed[lane] & taint.bits[lane];
    target.lanes |= lane_bit(lane);
    target.origin = taint.origin;
  }
}

void RegisterTaint::propagate_shuffle(const Step& step) {
  const Taint& source = of(step.frame, step.instruction.sources[0]);
  Taint result{.lanes = step.lanes, .origin = source.origin};
  for (const unsigned lane : Lanes{step.lanes}) {
    const int other = shuffle_source(step, lane);
    const unsigned from = other < 0 ? lane : other;
    result.bits[lane] = source.in(from);
    result.computed[lane] = source.computed[from];
  }
  assign(step, 0, result);
}

void RegisterTaint::move(const Step& step, Row Taint::*part, std::array<Taint, 4>& results) const {
  const ptx::Instruction& instruction = step.instruction;
  std::array<Row, 5> inputs{};
  Operands operands;
  for (unsigned i = 0; i < inputs.size(); ++i) {
    const Taint& source = of(step.frame, instruction.sources[i]);
    for (const unsigned lane : Lanes{source.lanes}) inputs[i][lane] = (source.*part)[lane];
    operands.sources[i] = (moved_sources(instruction) >> i & 1) != 0
                              ? &inputs[i]
                              : &step.frame.read(instruction.sources[i]);
  }
  for (unsigned i = 0; i < results.size(); ++i) operands.results[i] = &(results[i].*part);
  step.frame.routine->plans[step.frame.routine->function.index_of(instruction)].compute(instruction,
                                                                                        operands);
}

void RegisterTaint::propagate(const Step& step) {
  const ptx::Instruction& instruction = step.instruction;
  if (instruction.op == Op::shuffle) return propagate_shuffle(step);
  const unsigned moved = moved_sources(instruction);
  Mask tainted = 0, as_number = 0;
  std::uint8_t origin = 0;
  for (unsigned i = 0; i < instruction.source_count; ++i) {
    const Taint& source = of(step.frame, instruction.sources[i]);
    if ((source.lanes & step.lanes) == 0) continue;
    tainted |= source.lanes & step.lanes;
    origin = source.origin;
    const std::uint64_t read = instruction.op == Op::cvt ? bits_of(instruction.source_type) : ~0ULL;
    for (const unsigned lane : Lanes{(moved >> i & 1) != 0 ? 0 : source.lanes}) {
      if ((source.bits[lane] & read) != 0) as_number |= lane_bit(lane);
    }
  }
  if (tainted == 0 || !instruction.computes()) {
    for (unsigned i = 0; i < instruction.result_count; ++i) assign(step, i, clean);
    return;
  }

  std::array<Taint, 4> results;
  results.fill({.lanes = tainted, .origin = origin});
  if (moved != 0) {
    move(step, &Taint::bits, results);
    move(step, &Taint::computed, results);
  }
  const bool is_test = instruction.op == Op::setp || instruction.op == Op::testp;
  const std::uint64_t width = is_test                               ? 1
                              : instruction.mode == ptx::Mode::wide ? ~0ULL
                                                                    : bits_of(instruction.type);
  for (const unsigned lane : Lanes{tainted}) {
    const auto operand = [&](unsigned i) {
      const Taint& source = of(step.frame, instruction.sources[i]);
      return Value{step.frame.read(instruction.sources[i])[lane], source.in(lane),
                   source.in(lane)&source.computed[lane]};
    };
    // Whole bytes are shifted to copy a struct. Any other shift multiplies or divides.
    const bool scales =
        (instruction.op == Op::shl || instruction.op == Op::shr) && operand(1).value % 8 != 0;
    for (unsigned i = 0; i < instruction.result_count; ++i) {
      Value result{0, results[i].bits[lane], scales ? width : results[i].computed[lane]};
      if (has_lane(as_number, lane)) {
        result = by_the_bit(instruction, operand(0), operand(1), operand(2))
                     .value_or(Value{0, width, width});
      }
      results[i].bits[lane] = result.unknown & width;
      results[i].computed[lane] = result.computed;
    }
  }
  for (unsigned i = 0; i < instruction.result_count; ++i) assign(step, i, results[i]);
}

}  // namespace structlings::analysis
