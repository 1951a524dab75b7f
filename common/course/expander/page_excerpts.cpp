#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "course/expander/excerpts.hpp"
#include "course/expander/links.hpp"
#include "support/error.hpp"
#include "support/markdown.hpp"
#include "support/words.hpp"

namespace structlings::course {
namespace {

[[noreturn]] void gone(const std::string& what, const Document& page) {
  throw Error(fmt::format("{} is gone from {}", what, page.name));
}

std::string in_quotes(std::string_view text) { return fmt::format("\"{}\"", text); }

/// On one line, so that an anchor does not depend on where lines break.
std::string flat(std::string text) {
  text = replaced(text, "\n", " ");
  while (contains(text, "  ")) text = replaced(text, "  ", " ");
  return text;
}

/// Adds the numbers of the lines that continue a paragraph.
void find_continuations(cmark_node* node, std::set<int>& lines) {
  for (cmark_node* child : markdown::children(node)) find_continuations(child, lines);
  if (!markdown::is(node, "paragraph")) return;
  for (int line = cmark_node_get_start_line(node); line < cmark_node_get_end_line(node);)
    lines.insert(++line);
}

/// Marp keeps a paragraph's line breaks, so its lines are joined. Pictures are left out. A link to
/// another of the course's files leads nowhere from a quotation, so only its words remain.
std::string quotation(std::string_view source) {
  const std::string plain = with_links(source, [](const Link& link) {
    return link.is_picture ? "" : contains(link.target, "://") ? link.markdown() : link.words;
  });
  std::set<int> continuations;
  find_continuations(markdown::parse(plain).get(), continuations);
  std::string text;
  int number = 0;
  for (const std::string_view line : split_lines(plain)) {
    const bool continues = continuations.contains(++number);
    if (continues) text.back() = ' ';
    text.append(continues ? trimmed(line) : line) += '\n';
  }
  return text.erase(text.find_last_not_of('\n') + 1) + '\n';
}

}  // namespace

std::vector<PageLine> lines_of(const Document& page) {
  std::vector<PageLine> lines;
  int number = 0, opened_at = 0;
  const auto refuse = [&](int line, std::string_view why) {
    throw Error(fmt::format("{}:{}: {}", page.name, line, why));
  };
  for (const std::string_view line : split_lines(page.text)) {
    ++number;
    const std::string mark = replaced(std::string(trimmed(line)), " ", "");
    if (mark == "<!--answer-->") {
      if (opened_at != 0) refuse(number, "the answer before this one is not closed");
      opened_at = number;
    } else if (mark == "<!--/answer-->") {
      if (opened_at == 0) refuse(number, "no answer is open");
      opened_at = 0;
    } else if (contains(replaced(mark, "`<!--answer-->`", ""), "<!--answer-->")) {
      refuse(number, "<!--answer--> must stand on a line of its own");
    } else {
      lines.push_back({number, line, opened_at != 0});
    }
  }
  if (opened_at != 0) refuse(opened_at, "the last answer is not closed");
  return lines;
}

std::string without_marks(std::string text) {
  for (const char* mark : {"<!--figure ", "<!--/figure-->", "<!--picture-->", "<!--/picture-->"}) {
    for (std::size_t at = 0, end = 0;
         (at = text.find(mark, at)) != text.npos && (end = text.find("-->", at)) != text.npos;) {
      text.erase(at, end + 3 - at);
    }
  }
  return text;
}

std::string word_in(const Document& page, std::string_view pattern) {
  const std::size_t star = pattern.find('*');
  if (star == pattern.npos) throw Error(in_quotes(pattern) + " needs a * where the word stands");
  const std::string text = flat(page.text);
  for (std::size_t at = 0; (at = text.find(pattern.substr(0, star), at)) != text.npos; ++at) {
    const std::size_t first = at + star;
    for (std::size_t end = std::min(text.find(' ', first), text.size()); end > first; --end) {
      if (!contains(".,:;", text.substr(end - 1, 1)) &&
          std::string_view(text).substr(end).starts_with(pattern.substr(star + 1))) {
        return text.substr(first, end - first);
      }
    }
  }
  gone(in_quotes(pattern), page);
}

std::string figure_in(const Document& page, const std::string& key) {
  const std::string text = flat(page.text), mark = "<!--figure " + key + "-->";
  const std::size_t at = text.find(mark);
  if (at == text.npos) gone("the figure " + in_quotes(key), page);
  return text.substr(at + mark.size(), text.find('<', at + mark.size()) - at - mark.size());
}

std::string alt_text_in(const Document& page, const std::string& picture) {
  std::string words;
  with_links(page.text, [&](const Link& link) {
    return link.is_picture && link.target == picture ? words = flat(link.words) : "";
  });
  if (words.empty()) throw Error(fmt::format("{} does not show {}", page.name, picture));
  return words;
}

std::string block_in(const Document& page, std::string_view anchor) {
  const std::string text = without_marks(page.text);
  for (const markdown::Block& block : markdown::blocks_of(text)) {
    if (contains(flat(std::string(block.text)), anchor)) return quotation(block.text);
  }
  gone(in_quotes(anchor), page);
}

std::string section_in(const Document& page, std::string_view heading) {
  const std::string section = markdown::section_of(without_marks(page.text), heading);
  if (section.empty()) gone("the section " + in_quotes(heading), page);
  return quotation(section);
}

}  // namespace structlings::course
