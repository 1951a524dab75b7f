// setp, set and testp.

#include "engine/alu/families.hpp"

namespace structlings::engine::alu {
namespace {

Type compared_type(const Instruction& in) { return in.op == Op::set ? in.source_type : in.type; }

/// Tells whether the instruction's comparison holds for two values, without a branch.
auto comparison(const Instruction& in) {
  const auto holds = [&](ptx::Outcome outcome) { return Word{(in.outcomes & outcome) != 0}; };
  return [less = holds(ptx::less), equal = holds(ptx::equal), greater = holds(ptx::greater),
          unordered = holds(ptx::unordered)]<class T>(T a, T b) {
    const Word otherwise = std::is_floating_point_v<T> ? unordered : equal;
    const auto when = [=](bool is_so, Word answer) {
      return (0 - Word{is_so}) & (answer ^ otherwise);
    };
    return otherwise ^ when(a < b, less) ^ when(a == b, equal) ^ when(b < a, greater);
  };
}

/// The host's vectors know only "less", of signed numbers. Flipping the top bits gives that of
/// unsigned ones, and flipping all bits gives "greater". `<=` and `>=` are their opposites.
Word flip_of(const Instruction& in) {
  const bool reversed = ((in.outcomes & ptx::greater) != 0) != ((in.outcomes & ptx::equal) != 0);
  return (is_signed(compared_type(in)) ? 0 : 1U << 31) ^ (reversed ? ~0U : 0);
}

Compute select_comparison(const Instruction& instruction) {
  const Type type = compared_type(instruction);
  if (type == Type::f64) {
    return LANEWISE(
        [holds = comparison(in)](Bits a, Bits b) { return holds(as<double>(a), as<double>(b)); });
  }
  if (type == Type::f32 && instruction.flush_subnormals) {
    return LANEWISE([holds = comparison(in)](Bits a, Bits b) {
      return holds(as<float>(flush(a, Type::f32)), as<float>(flush(b, Type::f32)));
    });
  }
  if (type == Type::f32) {
    return WORDWISE([holds = comparison(in)](Word a, Word b, Word) {
      return holds(as<float>(a), as<float>(b));
    });
  }
  const unsigned outcomes = instruction.outcomes & ~ptx::unordered;
  if (size_of(type) == 4 && (outcomes == ptx::equal || outcomes == (ptx::less | ptx::greater))) {
    return WORDWISE([invert = Word{(in.outcomes & ptx::equal) == 0}](Word a, Word b, Word) {
      return Word{a == b} ^ invert;
    });
  }
  if (size_of(type) == 4 && std::has_single_bit(outcomes & (ptx::less | ptx::greater))) {
    return WORDWISE(
        [invert = Word{(in.outcomes & ptx::equal) != 0}, flip = flip_of(in)](Word a, Word b, Word) {
          return Word{std::int32_t(a ^ flip) < std::int32_t(b ^ flip)} ^ invert;
        });
  }
  return LANEWISE([holds = comparison(in), of = Extend(compared_type(in))](Bits a, Bits b) {
    return holds(of.rank(a), of.rank(b));
  });
}

Bits combine(Mode mode, Bits outcome, Bits other) {
  if (mode == Mode::bit_and) return outcome & other;
  if (mode == Mode::bit_or) return outcome | other;
  return mode == Mode::bit_xor ? outcome ^ other : outcome;
}

/// The forms with a third predicate, a second result, or a number as the result.
void compare_and_combine(const Instruction& in, const Operands& operands) {
  Row outcome;
  select_comparison(in)(in, {.results = {&outcome}, .sources = operands.sources});
  const Bits truth = in.op == Op::setp ? 1 : in.type == Type::f32 ? bits_of(1.0F) : low_bits(32);
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const Bits other = ((*operands.sources[2])[lane] & 1) ^ Bits { in.sources[2].negated };
    (*operands.results[0])[lane] = truth * combine(in.mode, outcome[lane], other);
    if (in.result_count == 2) {
      (*operands.results[1])[lane] = combine(in.mode, outcome[lane] ^ 1, other);
    }
  }
}

/// The kind is what `std::fpclassify` says.
bool has_class(Mode mode, int kind) {
  if (mode == Mode::finite) return kind != FP_INFINITE && kind != FP_NAN;
  if (mode == Mode::infinite) return kind == FP_INFINITE;
  if (mode == Mode::number) return kind != FP_NAN;
  if (mode == Mode::notanumber) return kind == FP_NAN;
  return mode == Mode::normal ? kind == FP_NORMAL || kind == FP_ZERO : kind == FP_SUBNORMAL;
}

}  // namespace

Compute select_compare(const Instruction& instruction) {
  if (instruction.op == Op::testp) {
    return LANEWISE([&](Bits a) {
      return Bits{has_class(in.mode, in.type == Type::f32 ? std::fpclassify(as<float>(a))
                                                          : std::fpclassify(as<double>(a)))};
    });
  }
  if (instruction.op != Op::setp && instruction.op != Op::set) return nullptr;
  const bool plain =
      instruction.op == Op::setp && instruction.mode == Mode::none && instruction.result_count == 1;
  return plain ? select_comparison(instruction) : compare_and_combine;
}

}  // namespace structlings::engine::alu
