#include "roster/file_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>

namespace structlings::roster {
namespace {

bool ends_with_any(const std::string& name, std::initializer_list<std::string_view> endings) {
  const std::string text = lower_case(name);
  return std::any_of(endings.begin(), endings.end(),
                     [&](std::string_view ending) { return text.ends_with(ending); });
}

/// A name's words and numbers, each between spaces: " 1 shallow copy 2 " for "01_Shallow-Copy (2)".
std::string words_of(std::string_view name) {
  std::string words = " ";
  for (const unsigned char c : name) {
    const bool digit = std::isdigit(c) != 0;
    const bool in_number = std::isdigit(static_cast<unsigned char>(words.back())) != 0;
    if (words.back() != ' ' && (std::isalnum(c) == 0 || digit != in_number)) words += ' ';
    if (digit && words.ends_with(" 0")) words.pop_back();
    if (std::isalnum(c) != 0) words += static_cast<char>(std::tolower(c));
  }
  return words.back() == ' ' ? words : words + ' ';
}

Fit fit_of(const std::string& file, const Lesson& lesson) {
  const std::string lowered = lower_case(file);
  if (lowered == lesson.name + ".cu") return Fit::exact;
  const std::string stem = words_of(lowered.substr(0, lowered.rfind(".cu")));
  const std::string whole = words_of(lesson.name);
  const std::string number = fmt::format(" {} ", lesson.number);
  if (stem.find(whole) != stem.npos) return Fit::whole_name;
  if (stem.find(whole.substr(number.size() - 1)) != stem.npos) return Fit::words_only;
  return stem == number || stem == " lesson" + number ? Fit::number_only : Fit::none;
}

}  // namespace

Meaning meaning_of(const std::string& file, const Catalogue& catalogue) {
  Meaning best;
  for (const Lesson& lesson : catalogue.lessons()) {
    if (const Fit fit = fit_of(file, lesson); fit < best.fit) best = {&lesson, fit};
  }
  return best;
}

// Notepad adds .txt to a name that it does not know.
bool is_source(const std::string& name) { return ends_with_any(name, {".cu", ".cu.txt"}); }

bool is_header(const std::string& name) { return ends_with_any(name, {".cuh", ".hpp", ".h"}); }

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace structlings::roster
