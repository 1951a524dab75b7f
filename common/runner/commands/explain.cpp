#include <fmt/core.h>

#include "render/terminal/markdown.hpp"
#include "runner/command.hpp"
#include "runner/console/course.hpp"
#include "support/files.hpp"
#include "support/markdown.hpp"
#include "support/source.hpp"
#include "support/spelling.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

/// So that "Global_Race" and "[global-race]" both find global-race.
std::string plain_term(std::string_view term) {
  std::string plain = lower_case(std::string(term));
  std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return plain;
}

int explain(const Arguments& arguments) {
  const Course course;
  const std::string text = read_source(course.paths.course + "/docs/findings.md").text;
  std::vector<std::string> known;
  render::Page page = new_page();
  for (const auto& [source, heading, level] : markdown::blocks_of(text)) {
    if (level != 3) continue;
    const std::vector<std::string_view> terms = split(heading, ", ");
    known.insert(known.end(), terms.begin(), terms.end());
    if (std::ranges::count(terms, plain_term(arguments.operand), plain_term) == 0) continue;
    page.paragraph(heading, 0, render::Tone::strong);
    page.gap();
    render::write_markdown(page, markdown::section_of(text, heading));
    page.gap();
    for (const Lesson* lesson : course.catalogue.teaching(terms.front()))
      page.labelled("Lesson " + lesson->name + ": ", render::Tone::faint, lesson->title, 2);
    print(page);
    return status::passed;
  }
  if (!arguments.operand.empty()) {
    throw Error(fmt::format(
        "there is no finding or count called \"{}\". {}", arguments.operand,
        suggestion(arguments.operand, known, course.paths.command + " explain lists them.")));
  }
  std::string list;
  for (const std::string& term : known) list += (list.empty() ? "" : ", ") + term;
  print("Name one of these: " + list + '.');
  return status::passed;
}

const Registration explain_command("explain", explain);

}  // namespace
}  // namespace structlings::runner
