#include "support/markup.hpp"

#include "support/words.hpp"

namespace structlings {

std::string escaped_markup(std::string_view text, std::string_view numbered) {
  constexpr std::string_view special = "&<>\"";
  constexpr const char* references[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string result;
  for (const char letter : text) {
    if (numbered.find(letter) != numbered.npos) {
      result += "&#" + std::to_string(int{letter}) + ';';
    } else if (const std::size_t index = special.find(letter); index != special.npos) {
      result += references[index];
    } else {
      result += letter;
    }
  }
  // XML cannot hold these two, even as references.
  return replaced(replaced(result, "\uFFFE", "?"), "\uFFFF", "?");
}

}  // namespace structlings
