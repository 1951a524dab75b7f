#pragma once

// Markdown as GitHub reads it, through cmark-gfm. Whoever includes this links libcmark-gfm.

#include <cmark-gfm-extension_api.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/words.hpp"

// Its own header needs a private one in some releases.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace structlings::markdown {

using Tree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

inline Tree parse(std::string_view text) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(cmark_parser_new(0),
                                                                      cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

/// The types have cmark's names, such as "paragraph", "code_block" and "table".
inline bool is(cmark_node* node, std::string_view type) {
  return cmark_node_get_type_string(node) == type;
}

inline std::vector<cmark_node*> children(cmark_node* parent) {
  std::vector<cmark_node*> all;
  for (cmark_node* node = cmark_node_first_child(parent); node; node = cmark_node_next(node))
    all.push_back(node);
  return all;
}

/// A heading, paragraph, list, table or other block that lies in no other.
struct Block {
  std::string_view text;     ///< As it was written, up to the next block.
  std::string_view heading;  ///< Its words, if it is a heading.
  int level = 0;             ///< Likewise.
};

inline std::vector<Block> blocks_of(std::string_view page) {
  const std::vector<std::string_view> lines = split_lines(page);
  const auto start_of = [&](cmark_node* node) {
    const std::size_t line = node ? cmark_node_get_start_line(node) - 1 : lines.size();
    return line < lines.size() ? lines[line].data() : page.data() + page.size();
  };
  std::vector<Block> blocks;
  const Tree tree = parse(page);
  for (cmark_node* node : children(tree.get())) {
    const std::string_view text(start_of(node), start_of(cmark_node_next(node)));
    const int level = cmark_node_get_heading_level(node);
    const std::string_view words = text.substr(text.starts_with('#') ? level : 0);
    blocks.push_back({text, level > 0 ? trimmed(words.substr(0, words.find('\n'))) : "", level});
  }
  return blocks;
}

/// What stands under a heading, up to the next one or to the mark that ends a generated list.
inline std::string section_of(std::string_view page, std::string_view heading) {
  std::string section;
  bool inside = false;
  for (const Block& block : blocks_of(page)) {
    if (block.level > 0 || block.text.starts_with("<!--/")) inside = block.heading == heading;
    if (inside) section += block.text;
  }
  return section.erase(0, std::min(section.find('\n'), section.size() - 1) + 1);
}

}  // namespace structlings::markdown
