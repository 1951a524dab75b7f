#include <fmt/core.h>

#include <span>
#include <utility>

#include "course/expander/excerpts.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/words.hpp"

namespace structlings::course {
namespace {

std::string indent_of(std::string_view line) {
  return std::string(line.substr(0, line.find_first_not_of(' ')));
}

struct Excerpt {
  std::string text;
  std::vector<std::size_t> numbers;  ///< One for each line of it. 0 is none.

  void add(const std::string& line, std::size_t number) {
    text += line + '\n';
    numbers.push_back(number);
  }
  std::string gutter(std::size_t number) const {
    const std::size_t width = std::to_string(std::ranges::max(numbers)).size();
    return fmt::format("{:>{}}│", number == 0 ? "" : std::to_string(number), width);
  }
};

/// Less the first line's indent. A slide that shrinks to fit a long line cannot be read.
void add_fitted(Excerpt& excerpt, std::span<const std::string_view> lines, std::size_t first_number,
                std::size_t columns) {
  const std::string indent = indent_of(lines.front());
  for (const std::string_view whole : lines) {
    std::size_t number = first_number++;
    std::string line(whole.starts_with(indent) ? whole.substr(indent.size()) : whole);
    const std::string margin = indent_of(line) + "    ";
    while (line.size() > columns) {
      const std::string head = line.substr(0, columns);
      const std::size_t comma = head.substr(0, head.find("//")).rfind(", ");
      if (comma == head.npos || comma <= margin.size()) break;
      excerpt.add(line.substr(0, comma + 1), std::exchange(number, 0));
      line.replace(0, comma + 2, margin);
    }
    excerpt.add(line, number);
  }
}

Excerpt excerpt_of(const Document& source, std::string_view ranges, std::size_t columns) {
  const std::vector<std::string_view> lines = split_lines(source.text);
  std::size_t at = 0;
  const auto find_line = [&](std::string_view anchor) {
    while (at < lines.size() && !contains(lines[at], anchor)) ++at;
    if (at < lines.size()) return;
    throw Error(fmt::format("\"{}\" is gone from {}, or out of order", anchor, source.name));
  };
  const auto find_closing_brace = [&] {
    const std::string_view opening = lines[at];
    while (++at < lines.size()) {
      if (lines[at].starts_with(indent_of(opening) + '}')) return;
    }
    throw Error(fmt::format("no brace closes \"{}\" in {}", opening, source.name));
  };

  Excerpt excerpt;
  for (const std::string_view range : split(ranges, " | ")) {
    const std::vector<std::string_view> ends = split(range, " .. ");
    const std::size_t previous_end = at;
    find_line(ends.front());
    const std::size_t first = at;
    ends.size() > 1 && ends.back() == "}" ? find_closing_brace() : find_line(ends.back());
    if (!excerpt.text.empty() && first != previous_end) {
      const bool is_blank = first == previous_end + 1 && lines[previous_end].empty();
      excerpt.add(is_blank ? "" : "// ...", is_blank ? first : 0);
    }
    add_fitted(excerpt, {&lines[first], ++at - first}, first + 1, columns);
  }
  return excerpt;
}

}  // namespace

std::string code_ranges(const Document& source, std::string_view ranges, std::size_t columns) {
  const Excerpt excerpt = excerpt_of(source, ranges, columns);
  std::string text;
  auto number = excerpt.numbers.begin();
  for (const std::string_view line : split_lines(excerpt.text))
    text += fmt::format("{}{}\n", excerpt.gutter(*number++), line);
  return text;
}

std::string diff_of_ranges(const Document& before, const Document& after, std::string_view ranges,
                           std::size_t columns) {
  const Scratch scratch;
  const Excerpt old = excerpt_of(before, ranges, columns - 1);
  write_file(scratch / "before", old.text);
  write_file(scratch / "after", excerpt_of(after, ranges, columns - 1).text);
  const Ending diff =
      run({.arguments = {"diff", "--old-line-format=-%L", "--new-line-format=+%L",
                         "--unchanged-line-format= %L", scratch / "before", scratch / "after"}});
  if (diff.succeeded()) throw Error(name_of(after.name) + " changes none of these lines");
  if (diff.code != 1) throw Error("diff failed:\n" + diff.output);
  std::string text;
  auto number = old.numbers.begin();
  for (const std::string_view line : split_lines(diff.output))
    text += fmt::format("{}{}{}\n", line[0], old.gutter(line[0] == '+' ? 0 : *number++),
                        line.substr(1));
  return text;
}

}  // namespace structlings::course
