#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace structlings::ptx {

/// Splits PTX into words, strings and single punctuation marks. A word includes its dots:
/// `ld.global.f32`, `%tid.x` and `.align` are one token each. All methods throw `Error`.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) { advance(); }

  bool at_end() const { return token_.empty(); }
  std::string_view peek() const { return token_; }
  std::string_view next();
  bool accept(std::string_view token);
  void expect(std::string_view token);

  /// An integer with an optional minus sign, in two's complement.
  std::uint64_t integer();
  /// A quoted string, with its escapes resolved.
  std::string string();
  /// Skips up to and including `token`.
  void skip_past(std::string_view token);
  /// At an opening brace: skips the whole group and returns the text inside it.
  std::string_view braced_text();

  [[noreturn]] void fail(std::string_view expected) const;

 private:
  void advance();

  std::string_view token_;
  std::string_view rest_;
};

bool starts_number(std::string_view token);

/// One row of a table from PTX's spellings to our values.
template <class T>
struct Named {
  std::string_view name;
  T value;
};

template <class T, std::size_t size>
std::optional<T> look_up(const Named<T> (&table)[size], std::string_view name) {
  for (const Named<T>& row : table) {
    if (row.name == name) return row.value;
  }
  return std::nullopt;
}

}  // namespace structlings::ptx
