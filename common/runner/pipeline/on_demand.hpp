#pragma once

// A fresh clone builds the runner, the judge, the simulator and one test. The rest waits until
// needed.

#include <string>

#include "course/catalogue.hpp"
#include "runner/pipeline/build.hpp"

namespace structlings::runner {

/// The path of the lesson's compiled test.
std::string lesson_test(const Paths& paths, const Lesson& lesson);

/// Builds the lesson's test if it is missing or stale, except in an installed tree or with
/// STRUCTLINGS_NO_BUILD set, as it is under CTest. Throws Error if there still is none.
void prepare_lesson_test(const Paths& paths, const Lesson& lesson, const OnActivity& on_activity);

}  // namespace structlings::runner
