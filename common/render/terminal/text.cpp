#include "render/terminal/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <cwchar>

namespace structlings::render {
namespace {

struct Character {
  std::uint32_t code = 0;
  std::size_t bytes = 1;
  int columns = 1;
};

/// The first character, whatever the user's locale. A byte that begins none stands for itself.
Character first_of(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead};
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  wchar_t code = 0;
  std::mbstate_t state{};
  const std::size_t bytes = std::mbrtowc(&code, text.data(), text.size(), &state);
  const int columns = wcwidth(code);
  uselocale(before);
  if (bytes > 4 || code > 0x10FFFF) return {lead};
  return {static_cast<std::uint32_t>(code), bytes, columns < 0 ? 1 : columns};
}

/// Marks that reorder or break a line.
bool is_layout_mark(std::uint32_t code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, bytes, columns] = first_of(text);
    if (code == '\t') {
      result += "    ";
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      result += fmt::format("\\x{:02x}", code);
    } else if (is_layout_mark(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else if (bytes == 1 && code >= 0x80) {
      result += static_cast<char>(0xC0 | code >> 6);
      result += static_cast<char>(0x80 | (code & 0x3F));
    } else {
      result += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return result;
}

int display_width(std::string_view text) {
  int columns = 0;
  while (!text.empty()) {
    const Character next = first_of(text);
    columns += next.columns;
    text.remove_prefix(next.bytes);
  }
  return columns;
}

std::string_view fitting(std::string_view text, int columns) {
  std::size_t end = 0;
  while (end < text.size()) {
    const Character next = first_of(text.substr(end));
    if ((columns -= next.columns) < 0) break;
    end += next.bytes;
  }
  return text.substr(0, end);
}

std::string shortened(std::string_view text, int columns) {
  std::string shown = printable(text);
  return display_width(shown) <= columns ? shown : std::string(fitting(shown, columns - 3)) + "...";
}

std::string cell(std::string_view text, int columns) {
  std::string result = shortened(text, columns);
  return result.append(std::max(0, columns - display_width(result)), ' ');
}

std::vector<std::string_view> wrap(std::string_view text, int first_columns, int columns) {
  std::vector<std::string_view> lines;
  for (int room = first_columns; !text.empty() || lines.empty(); room = std::max(columns, 2)) {
    std::string_view line = fitting(text, room);
    if (line.size() < text.size() && text[line.size()] != ' ') {
      const std::size_t space = line.rfind(' ');
      if (space != line.npos && space > line.find_first_not_of(' ')) {
        line = line.substr(0, space);
      } else if (room < columns) {
        line = {};  // The word may fit on a whole line.
      }
    }
    text.remove_prefix(std::min(text.find_first_not_of(' ', line.size()), text.size()));
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return lines;
}

}  // namespace structlings::render
