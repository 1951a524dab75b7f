#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace structlings::ptx {

// clang-format off
/// Untyped bits (`.b32`) count as unsigned.
enum class Type : std::uint8_t {
  none, pred, u8, u16, u32, u64, s8, s16, s32, s64, f32, f64, f16, f16x2,
};
// clang-format on

enum class Space : std::uint8_t { generic, global, shared, constant, local, param };

template <class Enum, class... Choices>
constexpr bool is_any_of(Enum value, Choices... choices) {
  return ((value == choices) || ...);
}

constexpr unsigned size_of(Type type) {
  using enum Type;
  // clang-format off
  switch (type) {
    case pred: case u8: case s8: return 1;
    case u16: case s16: case f16: return 2;
    case u32: case s32: case f32: case f16x2: return 4;
    case u64: case s64: case f64: return 8;
    default: return 0;
  }
  // clang-format on
}
constexpr bool is_signed(Type type) {
  return is_any_of(type, Type::s8, Type::s16, Type::s32, Type::s64);
}
constexpr bool is_half(Type type) { return is_any_of(type, Type::f16, Type::f16x2); }
constexpr bool is_float(Type type) {
  return is_any_of(type, Type::f32, Type::f64) || is_half(type);
}

/// These take a name without its dot.
std::optional<Type> type_named(std::string_view name);
std::optional<Space> space_named(std::string_view name);

class Lexer;

/// Reads an integer or floating-point literal, and returns its bits as a value of `type`.
std::uint64_t read_literal(Lexer& lexer, Type type);

}  // namespace structlings::ptx
