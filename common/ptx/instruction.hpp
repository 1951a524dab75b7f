#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "debuginfo/location.hpp"
#include "ptx/types.hpp"

namespace structlings::ptx {

// clang-format off
enum class Op : std::uint8_t {
  // Each lane computes its results from its own sources.
  mov, pack, unpack, cvt, cvta, cvta_to, isspacep, selp, slct, setp, set, testp,
  add, sub, mul, mad, mul24, mad24, fma, div, rem, abs, neg, min, max, sad, dp4a, copysign,
  rcp, sqrt, rsqrt, sin, cos, lg2, ex2, tanh,
  bit_and, bit_or, bit_xor, bit_not, cnot, lop3, shl, shr, shf,
  popc, clz, bfind, brev, bfe, bfi, prmt, fns, bmsk, szext,
  // Memory. `argument` is a load of a kernel parameter at a fixed offset.
  load, store, atomic, argument,
  // Lanes work together.
  shuffle, vote, match, activemask, warp_sync, barrier, fence,
  // Control.
  branch, indexed_branch, call, ret, exit, trap, nothing,
  /// Something we lack. It is an error only when a thread reaches it.
  unsupported,
};

/// The variant of an instruction: `mul.wide`, `shfl.down`, `atom.add`, `setp.lt.and`.
enum class Mode : std::uint8_t {
  none, lo, hi, wide, left, right, up, down, butterfly, index, all, any, uniform, ballot,
  add, inc, dec, min, max, bit_and, bit_or, bit_xor, exchange, compare_and_swap, popc,
  finite, infinite, number, notanumber, normal, subnormal,
};
// clang-format on

/// What an access promises other threads.
enum class Order : std::uint8_t { weak, as_volatile, relaxed, acquire, release, acquire_release };

enum class Rounding : std::uint8_t { nearest, zero, down, up };

/// A comparison is the set of outcomes for which it holds.
enum Outcome : std::uint8_t { less = 1, equal = 2, greater = 4, unordered = 8 };

// clang-format off
enum class Special : std::uint8_t {
  tid_x, tid_y, tid_z, ntid_x, ntid_y, ntid_z, ctaid_x, ctaid_y, ctaid_z,
  nctaid_x, nctaid_y, nctaid_z, laneid, warpid, lanemask_eq, lanemask_lt, lanemask_le,
  lanemask_gt, lanemask_ge, dynamic_smem_size, clock, count,
};
// clang-format on

struct Operand {
  enum Kind : std::uint8_t { reg, constant, special, none };
  Kind kind = none;
  bool negated = false;     ///< Of a predicate.
  std::uint32_t index = 0;  ///< Into the registers, `Function::constants` or `Special`.

  bool operator==(const Operand&) const = default;
};

struct Instruction {
  Op op = Op::nothing;
  Type type = Type::none;
  Type source_type = Type::none;  ///< The second type, of `cvt`, `set`, `slct` and `dp4a`.
  Space space = Space::generic;
  Mode mode = Mode::none;
  Order order = Order::weak;
  Rounding rounding = Rounding::nearest;
  std::uint8_t outcomes = 0;
  std::uint8_t elements = 1;  ///< Of a vector load or store.
  std::uint8_t result_count = 0;
  std::uint8_t source_count = 0;

  bool to_integer = false;  ///< `.rni` and its kin.
  bool flush_subnormals = false;
  bool saturate = false;
  bool approximate = false;
  bool clamp = false;           ///< Of `shf`, `bmsk` and `szext`.
  bool shift_amount = false;    ///< Of `bfind`.
  bool carry_in = false;        ///< The carry flag is the last source.
  bool carry_out = false;       ///< The carry flag is the last result.
  bool is_volatile = false;     ///< Or relaxed, acquire or release: another thread may be involved.
  bool block_scope = false;     ///< Of a fence or an ordered access: other blocks do not count.
  bool read_only = false;       ///< A load by way of the cache that stores do not update.
  bool laps_barrier = false;    ///< It jumps back over a barrier.
  bool aligned = false;         ///< A barrier that all threads must reach at this one place.
  bool never_unrolled = false;  ///< It opens a loop that has `.pragma "nounroll"`.

  Operand guard;
  std::array<Operand, 4> results;
  /// A memory instruction has its address first, then the values to store.
  std::array<Operand, 5> sources;
  std::uint64_t offset = 0;  ///< Added to the address.
  /// A branch's destination, or an index into `Function::calls` or `Function::branch_tables`.
  std::uint32_t target = 0;
  std::uint32_t text_position = 0;  ///< Its place before the blocks were put in order.
  /// Of a device function's parameter that it loads or stores, if that is a struct.
  std::uint32_t struct_bytes = 0;

  /// In the user's own file, or unknown in code that was not inlined from there.
  Location location;
  /// False where the compiler merged lines and we took a neighbour's.
  bool location_is_exact = false;
  std::string_view text;  ///< The mnemonic, or what else is unsupported.

  unsigned width() const { return size_of(type) * elements; }
  bool is_guarded() const { return guard.kind != Operand::none; }
  bool accesses_memory() const { return is_any_of(op, Op::load, Op::store, Op::atomic); }
  /// The lanes of a warp meet in it.
  bool is_collective() const {
    return is_any_of(op, Op::shuffle, Op::vote, Op::match, Op::activemask, Op::warp_sync);
  }
  /// The lanes that run it do not go on to the next instruction.
  bool jumps() const { return is_any_of(op, Op::branch, Op::indexed_branch, Op::ret, Op::exit); }
  bool changes_flow() const {
    return jumps() || is_any_of(op, Op::call, Op::trap, Op::unsupported);
  }
  /// Each lane works out its results from its own sources, and nothing else happens.
  bool computes() const {
    return !accesses_memory() && !is_collective() && !changes_flow() &&
           !is_any_of(op, Op::argument, Op::barrier, Op::fence, Op::nothing);
  }
  /// An atomic that replaces the value, as a lock does.
  bool swaps() const { return is_any_of(mode, Mode::exchange, Mode::compare_and_swap); }
  /// Relaxed or stronger, so that the memory model counts it as an atomic access.
  bool is_ordered() const { return !is_any_of(order, Order::weak, Order::as_volatile); }
  /// An access through which threads may meet with no race: an atomic, or a volatile one.
  bool meets() const { return op == Op::atomic || (accesses_memory() && order != Order::weak); }
  bool reads_clock() const {
    return sources[0].kind == Operand::special && Special(sources[0].index) == Special::clock;
  }
  bool may_touch_shared() const {
    return accesses_memory() && (space == Space::shared || space == Space::generic);
  }
};

/// An instruction with no operands yet, from a word such as `ld.global.v4.f32`. Any part of the
/// word that we do not know makes it `Op::unsupported`: a modifier is never ignored by accident.
Instruction read_mnemonic(std::string_view word);
/// From the `text` of an unsupported instruction: "the PTX instruction wmma.load.a".
std::string describe_unsupported(std::string_view text);

}  // namespace structlings::ptx
