#pragma once

#include <string_view>

#include "render/terminal/page.hpp"

namespace structlings::render {

/// A course page as plain text: prose is wrapped again, code and tables keep their shape, and
/// comments, images and the targets of links are left out.
void write_markdown(Page& page, std::string_view text);

}  // namespace structlings::render
