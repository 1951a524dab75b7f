#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace structlings::course {

struct Link {
  bool is_picture = false;
  std::string words;
  std::string target;

  std::string markdown() const { return (is_picture ? "![" : "[") + words + "](" + target + ')'; }
  /// The file that it leads to, from the page's folder. Empty for another site or the same page.
  std::string file() const {
    return target.find("://") != target.npos ? "" : target.substr(0, target.find_first_of("# "));
  }
};

/// Markdown, with what `change` gives in place of each link and picture outside code.
std::string with_links(std::string_view page,
                       const std::function<std::string(const Link&)>& change);

}  // namespace structlings::course
