// Names and numbers as people type them.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace structlings {

std::string lower_case(std::string text);
/// Lower case, with hyphens between words.
std::string folded(std::string_view text);
/// Whether it is one to four digits.
bool is_number(std::string_view text);
/// "five-floats" for "09-five-floats".
std::string_view without_number(std::string_view name);

/// "Did you mean a, b or c?", with up to three of `names`, or `otherwise` if none is like `text`.
std::string suggestion(std::string_view text, const std::vector<std::string>& names,
                       const std::string& otherwise);

}  // namespace structlings
