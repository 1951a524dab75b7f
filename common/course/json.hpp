#pragma once

// Every JSON file of the course and of a learner. They share one source file, because
// nlohmann/json takes seconds to compile.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "course/versions.hpp"
#include "course/workspace.hpp"

namespace structlings::course {

// These two throw an Error that names what is wrong.
/// The fields of a lesson that its lesson.json holds.
Lesson read_manifest(const std::string& path);
/// An expected.json, by the names of its versions' files. There need be none.
std::map<std::string, Failure> read_failures(const std::string& path);

/// Nothing if the text is damaged. Throws Error if a later release wrote it.
std::optional<Progress> parse_progress(std::string_view text, std::string_view file);
std::string to_json_text(const Progress& progress);

/// What `catalogue` prints. Paths are from `root`.
std::string to_json_text(const std::vector<Lesson>& lessons, const std::string& root);

}  // namespace structlings::course
