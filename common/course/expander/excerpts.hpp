#pragma once

// Pieces of the course's own files, found by their text. Each function throws an Error that names
// the file if that text is gone.

#include <string>
#include <string_view>
#include <vector>

namespace structlings::course {

struct Document {
  std::string name;  ///< From the course's root.
  std::string text;  ///< With \n line ends.
};

struct PageLine {
  int number = 0;
  std::string_view text;
  bool is_answer = false;  ///< It stands between the lines <!--answer--> and <!--/answer-->.
};

/// All lines but those marks. A mistake in them could leak an answer, so it throws an Error.
std::vector<PageLine> lines_of(const Document& page);

/// Lines of code, as in "FIRST .. LAST | ONE | FIRST .. }". Each range is sought after the one
/// before. Lines longer than `columns` are broken after a comma. Each begins with its number.
std::string code_ranges(const Document& source, std::string_view ranges, std::size_t columns);

/// The same ranges of two versions, as one diff, with the numbers of the earlier.
std::string diff_of_ranges(const Document& before, const Document& after, std::string_view ranges,
                           std::size_t columns);

/// The word that stands where the * does in "falls from * bytes", wherever the lines break.
std::string word_in(const Document& page, std::string_view pattern);
std::string figure_in(const Document& page, const std::string& key);
std::string alt_text_in(const Document& page, const std::string& picture);

/// The first paragraph, list, table or code block that holds this text.
std::string block_in(const Document& page, std::string_view anchor);
/// What stands under a heading, up to the next one.
std::string section_in(const Document& page, std::string_view heading);

/// The text without the marks round figures and pictures, which Marp takes for speaker notes.
std::string without_marks(std::string text);

}  // namespace structlings::course
