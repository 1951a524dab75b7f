#pragma once

// The parts of the course's pages that only repeat what its lessons say.

#include <string>
#include <vector>

#include "course/catalogue.hpp"

namespace structlings::course {

struct PageText {
  std::string path;
  std::string text;
};

/// Makes the syllabus's tables list these lessons.
void list_lessons(PageText& syllabus, const std::vector<Lesson>& lessons);

/// The syllabus, the teaching guide and each page with its prediction, as the lessons now make
/// them. Throws Error if a page lacks the marks between which a list goes.
std::vector<PageText> pages_with_listings(const Catalogue& catalogue);

}  // namespace structlings::course
