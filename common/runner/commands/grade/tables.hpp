#pragma once

// The marks as files. Names and reasons are students' text, and stay text in each.

#include <span>
#include <string>
#include <vector>

#include "runner/commands/grade/points.hpp"
#include "support/output.hpp"

namespace structlings::runner {

/// A file with the whole class's marks.
struct Table {
  const char* option;
  Format format;
  std::string (*text)(const Marks&, const Points&);
};

std::vector<Table> tables();

/// A page for one student, which needs no other file and tells of no other student.
std::string feedback_page(std::span<const Mark> marks, const Points& points);
Format feedback_format();
/// Where each student's page goes.
std::vector<Output> feedback_files(const std::string& folder, const std::vector<Student>& students);

}  // namespace structlings::runner
