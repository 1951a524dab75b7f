#include "ptx/types.hpp"

#include <bit>
#include <charconv>

#include "ptx/lexer.hpp"

namespace structlings::ptx {

std::optional<Type> type_named(std::string_view name) {
  using enum Type;
  static constexpr Named<Type> types[] = {
      {"pred", pred}, {"b8", u8},   {"b16", u16}, {"b32", u32}, {"b64", u64},    {"u8", u8},
      {"u16", u16},   {"u32", u32}, {"u64", u64}, {"s8", s8},   {"s16", s16},    {"s32", s32},
      {"s64", s64},   {"f32", f32}, {"f64", f64}, {"f16", f16}, {"f16x2", f16x2}};
  return look_up(types, name);
}

std::optional<Space> space_named(std::string_view name) {
  using enum Space;
  static constexpr Named<Space> spaces[] = {
      {"global", global}, {"shared", shared}, {"shared::cta", shared}, {"const", constant},
      {"local", local},   {"param", param},   {"param::entry", param}, {"param::func", param}};
  return look_up(spaces, name);
}

std::uint64_t read_literal(Lexer& lexer, Type type) {
  const bool negative = lexer.accept("-");
  const std::string_view token = lexer.peek();
  const char* const end = token.data() + token.size();
  const char mark = token.size() > 2 && token[0] == '0' ? static_cast<char>(token[1] | 0x20) : ' ';
  double value = 0;
  if (mark == 'f' || mark == 'd') {
    std::uint64_t bits = 0;
    if (std::from_chars(token.data() + 2, end, bits, 16).ptr != end) lexer.fail("a number");
    if (!is_float(type) || (mark == 'f') == (type == Type::f32)) {  // keeps a NaN's payload
      lexer.next();
      return negative ? bits ^ (std::uint64_t{1} << (mark == 'f' ? 31 : 63)) : bits;
    }
    value = mark == 'f' ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                        : std::bit_cast<double>(bits);
  } else if (token.find('.') != std::string_view::npos) {
    if (std::from_chars(token.data(), end, value).ptr != end) lexer.fail("a number");
  } else {
    const std::uint64_t magnitude = lexer.integer();
    if (type == Type::pred) return magnitude != 0 ? 1 : 0;
    return negative ? 0 - magnitude : magnitude;
  }
  lexer.next();
  if (negative) value = -value;
  return type == Type::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                           : std::bit_cast<std::uint64_t>(value);
}

}  // namespace structlings::ptx
