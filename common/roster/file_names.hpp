#pragma once

// Which lesson a student means by a file's name.

#include <string>

#include "course/catalogue.hpp"

namespace structlings::roster {

using course::Catalogue;
using course::Lesson;

/// How well a file's name fits a lesson's, from the best to none.
enum class Fit { exact, whole_name, words_only, number_only, none };

struct Meaning {
  const Lesson* lesson = nullptr;
  Fit fit = Fit::none;
};

Meaning meaning_of(const std::string& file, const Catalogue& catalogue);

bool is_source(const std::string& name);
bool is_header(const std::string& name);

std::string lower_case(std::string text);

}  // namespace structlings::roster
