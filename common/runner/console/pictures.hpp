#pragma once

#include <string>

#include "course/catalogue.hpp"
#include "render/pictures/choice.hpp"
#include "runner/pipeline/verdict.hpp"
#include "support/output.hpp"

namespace structlings::runner {

// A subject refers to its arguments, and must not outlive them.
render::Subject subject_of(const Simulation& simulation);
render::Subject subject_of(const Lesson& lesson, const Verdict& verdict);

// The viewer's page. It has most to show of a run that was made `with_samples`.
std::string viewer_page(const Simulation& simulation);
std::string viewer_page(const Lesson& lesson, const Verdict& verdict);
Format viewer_format();

}  // namespace structlings::runner
