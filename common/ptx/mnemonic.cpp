#include <algorithm>

#include "ptx/instruction.hpp"
#include "ptx/lexer.hpp"

namespace structlings::ptx {
namespace {

// clang-format off
constexpr Named<Op> operations[] = {
    {"mov", Op::mov}, {"cvt", Op::cvt}, {"cvta", Op::cvta}, {"isspacep", Op::isspacep},
    {"selp", Op::selp}, {"slct", Op::slct}, {"setp", Op::setp}, {"set", Op::set},
    {"testp", Op::testp}, {"add", Op::add}, {"addc", Op::add}, {"sub", Op::sub}, {"subc", Op::sub},
    {"mul", Op::mul}, {"mad", Op::mad}, {"madc", Op::mad}, {"mul24", Op::mul24},
    {"mad24", Op::mad24}, {"fma", Op::fma}, {"div", Op::div}, {"rem", Op::rem}, {"abs", Op::abs},
    {"neg", Op::neg}, {"min", Op::min}, {"max", Op::max}, {"sad", Op::sad}, {"dp4a", Op::dp4a},
    {"copysign", Op::copysign}, {"rcp", Op::rcp}, {"sqrt", Op::sqrt}, {"rsqrt", Op::rsqrt},
    {"sin", Op::sin}, {"cos", Op::cos}, {"lg2", Op::lg2}, {"ex2", Op::ex2}, {"tanh", Op::tanh},
    {"and", Op::bit_and}, {"or", Op::bit_or}, {"xor", Op::bit_xor}, {"not", Op::bit_not},
    {"cnot", Op::cnot}, {"lop3", Op::lop3}, {"shl", Op::shl}, {"shr", Op::shr}, {"shf", Op::shf},
    {"popc", Op::popc}, {"clz", Op::clz}, {"bfind", Op::bfind}, {"brev", Op::brev},
    {"bfe", Op::bfe}, {"bfi", Op::bfi}, {"prmt", Op::prmt}, {"fns", Op::fns},
    {"bmsk", Op::bmsk}, {"szext", Op::szext},
    {"ld", Op::load}, {"ldu", Op::load}, {"st", Op::store}, {"atom", Op::atomic},
    {"red", Op::atomic}, {"shfl", Op::shuffle}, {"vote", Op::vote}, {"match", Op::match},
    {"activemask", Op::activemask}, {"bar", Op::barrier}, {"barrier", Op::barrier},
    {"bra", Op::branch}, {"brx", Op::indexed_branch}, {"call", Op::call}, {"ret", Op::ret},
    {"exit", Op::exit}, {"trap", Op::trap}, {"brkpt", Op::trap},
    {"membar", Op::fence}, {"fence", Op::fence},
    // Memory has no caches here, and there is no time.
    {"prefetch", Op::nothing},
    {"prefetchu", Op::nothing}, {"nanosleep", Op::nothing}};

constexpr Named<Mode> modes[] = {
    {"lo", Mode::lo}, {"hi", Mode::hi}, {"wide", Mode::wide}, {"l", Mode::left},
    {"r", Mode::right}, {"up", Mode::up}, {"down", Mode::down}, {"bfly", Mode::butterfly},
    {"idx", Mode::index}, {"all", Mode::all}, {"any", Mode::any}, {"uni", Mode::uniform},
    {"ballot", Mode::ballot}, {"add", Mode::add}, {"inc", Mode::inc}, {"dec", Mode::dec},
    {"min", Mode::min}, {"max", Mode::max}, {"and", Mode::bit_and}, {"or", Mode::bit_or},
    {"xor", Mode::bit_xor}, {"exch", Mode::exchange}, {"cas", Mode::compare_and_swap},
    {"popc", Mode::popc}, {"finite", Mode::finite}, {"infinite", Mode::infinite},
    {"number", Mode::number}, {"notanumber", Mode::notanumber}, {"normal", Mode::normal},
    {"subnormal", Mode::subnormal}};

constexpr Named<int> comparisons[] = {
    {"eq", equal}, {"ne", less | greater}, {"lt", less}, {"le", less | equal}, {"gt", greater},
    {"ge", greater | equal}, {"lo", less}, {"ls", less | equal}, {"hi", greater},
    {"hs", greater | equal}, {"equ", equal | unordered}, {"neu", less | greater | unordered},
    {"ltu", less | unordered}, {"leu", less | equal | unordered}, {"gtu", greater | unordered},
    {"geu", greater | equal | unordered}, {"num", less | equal | greater}, {"nan", unordered}};

constexpr Named<Rounding> roundings[] = {
    {"rn", Rounding::nearest}, {"rz", Rounding::zero}, {"rm", Rounding::down},
    {"rp", Rounding::up}};

constexpr Named<bool Instruction::*> flags[] = {
    {"ftz", &Instruction::flush_subnormals}, {"sat", &Instruction::saturate},
    {"approx", &Instruction::approximate}, {"clamp", &Instruction::clamp}, {"shiftamt", &Instruction::shift_amount},
    {"cc", &Instruction::carry_out}, {"aligned", &Instruction::aligned},
    {"cta", &Instruction::block_scope}, {"nc", &Instruction::read_only}};

// Code that polls a flag may also go past the cache, with .cg or .cv.
constexpr Named<Order> orders[] = {
    {"volatile", Order::as_volatile}, {"cg", Order::as_volatile}, {"cv", Order::as_volatile},
    {"relaxed", Order::relaxed}, {"acquire", Order::acquire}, {"release", Order::release},
    {"acq_rel", Order::acquire_release}, {"sc", Order::acquire_release}};

/// Cache hints, scopes and defaults, which change no result here.
constexpr std::string_view without_effect[] = {
    "sync", "red", "wrap", "full", "weak", "ca", "cs", "lu", "wb", "wt", "gl", "gpu",
    "sys", "L2::64B", "L2::128B", "L2::256B"};
// clang-format on

bool apply(std::string_view part, Instruction& instruction) {
  const bool compares = instruction.op == Op::setp || instruction.op == Op::set;
  const bool rounds_to_integer = part.size() == 3 && part.ends_with('i');
  if (const auto type = type_named(part)) {
    (instruction.type == Type::none ? instruction.type : instruction.source_type) = *type;
  } else if (const auto space = space_named(part)) {
    instruction.space = *space;
  } else if (const auto outcomes = look_up(comparisons, part); outcomes && compares) {
    instruction.outcomes = static_cast<std::uint8_t>(*outcomes);
  } else if (const auto mode = look_up(modes, part)) {
    instruction.mode = *mode;
  } else if (const auto rounding =
                 look_up(roundings, rounds_to_integer ? part.substr(0, 2) : part)) {
    instruction.rounding = *rounding;
    instruction.to_integer = rounds_to_integer;
  } else if (const auto flag = look_up(flags, part)) {
    instruction.*(*flag) = true;
  } else if (const auto order = look_up(orders, part)) {
    instruction.order = *order;
    instruction.is_volatile = instruction.is_volatile || (part != "cg" && part != "cv");
  } else if (part == "v2" || part == "v4") {
    instruction.elements = part == "v2" ? 2 : 4;
  } else if (part == "to" && instruction.op == Op::cvta) {
    instruction.op = Op::cvta_to;
  } else if (part == "warp" && instruction.op == Op::barrier) {
    instruction.op = Op::warp_sync;
  } else {
    return part.starts_with("L1::") ||
           std::count(std::begin(without_effect), std::end(without_effect), part) != 0;
  }
  return true;
}

}  // namespace

std::string describe_unsupported(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('.'));
  const bool is_texture = is_any_of(name, "tex", "tld4", "txq", "suld", "sust", "sured", "suq");
  return (text.starts_with('%') ? "the PTX register " : "the PTX instruction ") +
         std::string(text) + (is_texture ? ": it has no textures or surfaces" : "");
}

Instruction read_mnemonic(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('.'));
  Instruction instruction{.op = look_up(operations, name).value_or(Op::unsupported), .text = word};
  instruction.carry_in = name == "addc" || name == "subc" || name == "madc";
  instruction.aligned = name == "bar";
  if (word.starts_with("fence.proxy")) instruction.op = Op::nothing;
  if (instruction.op == Op::nothing) return instruction;
  for (std::string_view rest = word.substr(name.size()); !rest.empty();) {
    const std::string_view part = rest.substr(1, rest.find('.', 1) - 1);
    if (!apply(part, instruction)) return {.op = Op::unsupported, .text = word};
    rest.remove_prefix(part.size() + 1);
  }
  return instruction;
}

}  // namespace structlings::ptx
