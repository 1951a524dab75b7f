#pragma once

// Finds what one student handed in for each lesson, however it was named and packed.

#include <map>
#include <string>
#include <vector>

#include "roster/file_names.hpp"

namespace structlings::roster {

/// A file, a folder or an archive of one student's.
struct Piece {
  std::string path;
  std::string name;     ///< As the student would know it. The student's own folder has none.
  std::string root;     ///< A folder round it, in which all is this student's.
  std::string attempt;  ///< A later one sorts later.
};

struct Submission {
  std::vector<Piece> files;  ///< Those that could be meant, the likeliest first.
  /// Files that are named after the lesson and cannot be judged, each with why: "x.pdf is not ...".
  std::vector<std::string> unusable;
};

struct Student {
  std::string name;
  std::string id;
  std::string title;  ///< The name, with the id if another student has that name too.
  bool is_late = false;
  bool is_clone_without_work = false;
  std::map<std::string, Submission> submissions;  ///< By lesson name.
  /// What could hide any lesson's file: an archive that was refused, a folder that cannot be read.
  std::vector<std::string> obstacles;
  std::vector<std::string> unplaced;  ///< All that is not judged, each with why.

  void add_obstacle(const std::string& text) {
    obstacles.push_back(text);
    unplaced.push_back(text);
  }
};

/// Archives are unpacked below `scratch`.
void find_submissions(const std::vector<Piece>& pieces, const Catalogue& catalogue,
                      const std::string& scratch, Student& student);

}  // namespace structlings::roster
