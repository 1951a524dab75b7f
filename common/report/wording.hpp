#pragma once

// How messages and pictures write a place in the source, and an enum.

#include <fmt/core.h>

#include <string>

#include "debuginfo/location.hpp"
#include "support/names.hpp"
#include "support/words.hpp"

/// What follows the word "line". It avoids fmt::format_to, which would compile all of {fmt}'s
/// formatting again in every unit.
template <>
struct fmt::formatter<structlings::Location> {
  constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }

  auto format(const structlings::Location& location, fmt::format_context& context) const {
    const std::string_view file = location.file.mention();
    auto out = context.out();
    for (const char letter : fmt::format("{}{}{}", location.line, file.empty() ? "" : " of ", file))
      *out++ = letter;
    return out;
  }
};

namespace structlings {

/// " at line 39", or nothing for an unknown line.
inline std::string at_line(Location location) {
  return location.known() ? fmt::format(" at line {}", location) : "";
}

}  // namespace structlings
