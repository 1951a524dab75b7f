// cmark-gfm knows what is a link, but its columns are wrong in a paragraph of several lines. So it
// reads a copy of the page, in which each "[" and "](" is followed by its own offset: "[@12@".

#include "course/expander/links.hpp"

#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/markdown.hpp"

namespace structlings::course {

std::string with_links(std::string_view page,
                       const std::function<std::string(const Link&)>& change) {
  std::string tagged;
  for (std::size_t i = 0; i < page.size(); ++i) {
    tagged += page[i];
    if (page[i] == '[' || page.substr(0, i + 1).ends_with("]("))
      tagged += '@' + std::to_string(i) + '@';
  }
  std::string text;
  std::size_t done = 0;
  const auto copy_up_to = [&](std::size_t end, std::size_t skipped) {
    text += page.substr(done, end - done);
    done = end + skipped;
  };
  const std::function<void(cmark_node*)> visit = [&](cmark_node* parent) {
    for (cmark_node* node : markdown::children(parent)) {
      const char* url = cmark_node_get_url(node);
      if (url == nullptr || url[0] != '@') {
        visit(node);
        continue;
      }
      const bool is_picture = markdown::is(node, "image");
      const std::size_t bracket =
          std::atol(cmark_node_get_literal(cmark_node_first_child(node)) + 1);
      copy_up_to(bracket - is_picture, 1 + is_picture);
      const std::string before = std::exchange(text, {});
      visit(node);
      copy_up_to(std::atol(url + 1) - 1, 2);
      const std::size_t end = page.find(')', done + std::strlen(std::strchr(url + 1, '@') + 1));
      text = change({is_picture, text, std::string(page.substr(done, end - done))});
      text.insert(0, before);
      done = end + 1;
    }
  };
  visit(markdown::parse(tagged).get());
  return text.append(page.substr(done));
}

}  // namespace structlings::course
