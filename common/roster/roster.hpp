#pragma once

// Tells the students apart in a folder or an archive, as it was downloaded.

#include <functional>
#include <string>
#include <vector>

#include "roster/submissions.hpp"
#include "support/files.hpp"

namespace structlings::roster {

struct Class {
  std::vector<Student> students;      ///< Sorted by name.
  std::vector<std::string> unplaced;  ///< What belongs to no student, each with why.
  std::vector<std::string> hand_ins;  ///< The files and folders that the students were read from.
};

/// Whether a path directly in the class's folder is to be passed over.
using IsIgnored = std::function<bool(const std::string&)>;

/// Throws Error if there is no student. The files that it finds may lie in `scratch`.
Class find_class(const std::string& path, const Catalogue& catalogue, const Scratch& scratch,
                 const IsIgnored& is_ignored);

/// Takes all that there is as one student's.
Class find_one_student(const std::string& path, const Catalogue& catalogue, const Scratch& scratch);

}  // namespace structlings::roster
