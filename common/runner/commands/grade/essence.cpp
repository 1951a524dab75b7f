#include <cctype>

#include "runner/commands/grade/marking.hpp"
#include "support/source.hpp"

namespace structlings::runner {
namespace {

/// Of the literal with which `text` begins. One that is never closed ends with its line.
std::size_t length_of_literal(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

}  // namespace

std::string essence_of(std::string_view text) {
  std::string kept;
  bool follows_digit = false;  // 1'000 opens no literal.
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
      if (text[0] == '"' || (text[0] == '\'' && !follows_digit)) length = length_of_literal(text);
      kept += text.substr(0, length);
    }
    follows_digit = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    text.remove_prefix(std::min(length, text.size()));
  }
  return fingerprint(kept);
}

}  // namespace structlings::runner
