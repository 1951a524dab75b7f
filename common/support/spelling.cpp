#include "support/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "support/words.hpp"

namespace structlings {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  for (std::size_t j = 0; j < row.size(); ++j) row[j] = j;
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string folded(std::string_view text) {
  return replaced(replaced(lower_case(std::string(text)), "_", "-"), " ", "-");
}

bool is_number(std::string_view text) {
  return !text.empty() && text.size() < 5 && text.find_first_not_of("0123456789") == text.npos;
}

std::string_view without_number(std::string_view name) {
  const std::size_t hyphen = name.find('-');
  return hyphen != name.npos && is_number(name.substr(0, hyphen)) ? name.substr(hyphen + 1) : name;
}

std::string suggestion(std::string_view text, const std::vector<std::string>& names,
                       const std::string& otherwise) {
  const std::string whole = folded(text.substr(0, text.rfind(".cu")));
  const std::string_view wanted = without_number(whole);
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string& name : names) {
    const std::string_view bare = without_number(name);
    // A misspelt beginning, such as "shalow", is nearly as good as a misspelt whole.
    std::size_t distance = std::min(edit_distance(wanted, bare),
                                    1 + edit_distance(wanted, bare.substr(0, wanted.size() + 1)));
    if (wanted.size() >= 3 && bare.find(wanted) != bare.npos) distance = 0;
    if (wanted != whole && std::atoi(whole.c_str()) == std::atoi(name.c_str())) distance = 0;
    if (distance <= std::max<std::size_t>(2, wanted.size() / 3))
      ranked.emplace_back(distance, name);
  }
  std::sort(ranked.begin(), ranked.end());
  const std::size_t count = std::min<std::size_t>(ranked.size(), 3);
  std::string result = "Did you mean ";
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0) result += i + 1 == count ? " or " : ", ";
    result += ranked[i].second;
  }
  return count == 0 ? otherwise : result + '?';
}

}  // namespace structlings
