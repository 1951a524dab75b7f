// The first half of `slides`: the decks as plain Marp Markdown. The launcher has Marp do the rest.

#include "course/expander/expander.hpp"
#include "render/terminal/text.hpp"
#include "runner/command.hpp"
#include "runner/console/console.hpp"
#include "runner/pipeline/paths.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/output.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

std::string for_a_slide(std::string svg) {
  // A slide is light, whatever the presenter's desktop prefers.
  svg = replaced(std::move(svg), "@media (prefers-color-scheme: dark)", "@media not all");
  // Chromium takes minutes to print shapes that are filled with a pattern, and seconds with this.
  constexpr std::string_view gradient =
      R"(<linearGradient id="hatch" gradientUnits="userSpaceOnUse" x2="4.2" y2="4.2" )"
      R"(spreadMethod="repeat"><stop offset="0.27" stop-color="#d9a9a4"/>)"
      R"(<stop offset="0.27" stop-color="#fff"/></linearGradient>)";
  constexpr std::string_view closing = "</pattern>";
  const std::size_t first = svg.find("<pattern id=\"hatch\""), last = svg.find(closing, first);
  return last == svg.npos ? svg : svg.replace(first, last + closing.size() - first, gradient);
}

/// The opening, these lessons and the closing, as one deck.
course::Expansion custom_deck(const std::map<std::string, course::Expansion>& decks,
                              const std::vector<Lesson>& lessons) {
  course::Expansion custom{.text = decks.begin()->second.text};
  for (const Lesson& lesson : lessons) {
    const auto deck = std::find_if(decks.begin(), decks.end(), [&](const auto& each) {
      return each.second.lessons.contains(lesson.name);
    });
    if (deck == decks.end())
      throw Error("no deck of slides/ has a line @lesson for " + lesson.name);
    custom.text += '\n' + deck->second.lessons.at(lesson.name);
  }
  const std::string& closing = decks.rbegin()->second.text;
  const std::size_t after_front_matter = std::min(closing.find("\n---\n"), closing.size());
  custom.text += replaced(closing.substr(after_front_matter), "<!-- _class: title -->",
                          "<!-- _class: title -->\n<!-- footer: \"\" -->");
  for (const auto& [name, deck] : decks) {
    for (const auto& [link, svg] : deck.pictures) {
      if (contains(custom.text, link)) custom.pictures[link] = svg;
    }
  }
  return custom;
}

int write_decks(const Arguments& arguments) {
  const Catalogue catalogue(Paths::locate().course);
  const std::string sources = catalogue.root() + "/slides";
  if (real_path(arguments.operand) == real_path(sources)) {
    throw Error("that would overwrite the decks' sources. Name another folder.");
  }
  std::map<std::string, course::Expansion> decks;
  for (const std::string& source : list_folder(sources, ".md")) {
    const std::string name = name_of(source);
    if (name.find_first_of("0123456789") == 0)
      decks[name] = course::expand(catalogue, "slides/" + name);
  }
  if (decks.empty()) throw Error("there are no decks in " + sources);
  if (arguments.has("--lessons"))
    decks = {{"custom.md", custom_deck(decks, catalogue.choose(arguments.value("--lessons")))}};
  OutputFolder::Files files;
  for (const auto& [name, deck] : decks) {
    files[name] = deck.text;
    // Marp's HTML only links to a picture, so each is copied beside it.
    for (const auto& [link, picture] : deck.pictures) files[link] = for_a_slide(picture);
  }
  OutputFolder(arguments.operand).write(files);
  return status::passed;
}

/// A mistake in a deck is told on one line, as a compiler's is, so that an editor can jump to it.
int decks(const Arguments& arguments) {
  try {
    return write_decks(arguments);
  } catch (const Error& error) {
    write_raw("structlings: " + render::printable(error.what()) + '\n', Stream::error);
    return status::usage;
  }
}

const Registration decks_command("decks", decks);

}  // namespace
}  // namespace structlings::runner
