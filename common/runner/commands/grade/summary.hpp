#pragma once

#include <vector>

#include "render/terminal/page.hpp"
#include "runner/commands/grade/marking.hpp"

namespace structlings::runner {

/// How the class did, for its teacher alone.
void write_summary(render::Page& page, const Class& found, const std::vector<Lesson>& lessons,
                   const Marks& marks);

/// The likely reason why no file of the assignment was found.
std::string why_nothing_was_found(const Class& found);

}  // namespace structlings::runner
