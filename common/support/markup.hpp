#pragma once

#include <string>
#include <string_view>

namespace structlings {

/// Text that is safe in HTML, in XML and between the double quotes of their attributes.
/// The characters in `numbered` become "&#123;", for a page in which they mean something too.
std::string escaped_markup(std::string_view text, std::string_view numbered = "");

}  // namespace structlings
