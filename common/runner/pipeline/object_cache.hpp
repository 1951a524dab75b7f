// An entry is one file: the source's path, a line for each header with its state, an empty line,
// and the product.

#pragma once

#include <fmt/core.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/pipeline/build_step.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/source.hpp"
#include "support/words.hpp"

namespace structlings::runner {

/// Keeps what nvcc made of a source, in the folder that STRUCTLINGS_CACHE names.
///
/// ccache does not serve: it learns a file's headers from nvcc's device pass alone, so it misses a
/// change to one that only the host's pass includes. Nor would it know a file in another folder.
class ObjectCache {
 public:
  /// `recipe` is all that decides the product, other than headers. `folders` are searched for
  /// those.
  ObjectCache(const std::string& recipe, std::vector<std::string> folders)
      : folders_(std::move(folders)) {
    const std::string cache = environment_value("STRUCTLINGS_CACHE");
    if (cache.empty()) return;
    std::string key = fmt::format("{} {} {} {}", Paths::nvcc(), modified_at(Paths::nvcc()),
                                  modified_at(Paths::linker()), build_step_recipe());
    for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH"}) {
      key += '\n' + environment_value(name);
    }
    stem_ = absolute_path(cache) + '/' + fingerprint(key + recipe);
  }

  bool is_on() const { return !stem_.empty(); }

  /// Writes the product if it is kept and current, and returns the path that its source had.
  std::optional<std::string> fetch(const std::string& product) const {
    if (!is_on() || !is_file(stem_)) return std::nullopt;
    const std::string entry = read_file(stem_);
    const std::size_t end = entry.find("\n\n");
    if (end == entry.npos || end == 0) return std::nullopt;
    const std::vector<std::string_view> lines = split_lines(std::string_view(entry).substr(0, end));
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const std::vector<std::string_view> fields = split(lines[i], "\t");
      if (state_of(std::string(fields.front())) != fields.back()) return std::nullopt;
    }
    write_file(product, std::string_view(entry).substr(end + 2));
    return std::string(lines.front());
  }

  /// `rule` is the file that nvcc wrote for -MF.
  void store(const std::string& product, const std::string& source, const std::string& rule) const {
    const std::string text = read_file(rule);
    const std::string scratch = parent_of(product);
    std::set<std::string> headers;
    const std::vector<std::string_view> lines = split_lines(text);
    // The first line has the product and the source.
    for (std::size_t i = 1; i < lines.size(); ++i) {
      std::string path(trimmed(lines[i].substr(0, lines[i].rfind(" \\"))));
      path = replaced(path, "\\ ", " ");
      if (path.empty() || path == source) continue;
      bool is_ours = false;
      for (const std::string& folder : folders_) {
        if (!path.starts_with(folder + '/')) continue;
        headers.insert(path.substr(folder.size() + 1));
        is_ours = true;
      }
      if (!is_ours && !path.starts_with(scratch)) headers.insert(path);
    }
    std::string entry = source + '\n';
    for (const std::string& header : headers) entry += header + '\t' + state_of(header) + '\n';
    write_file(stem_, entry + '\n' + read_file(product));
  }

 private:
  /// A header of the system is known by its time. One of ours is known by its text in every folder
  /// that is searched, so that a new file which hides it counts as a change.
  std::string state_of(const std::string& header) const {
    if (header.starts_with('/')) return std::to_string(modified_at(header));
    std::string state;
    for (const std::string& folder : folders_) {
      const std::string path = std::string(folder).append("/").append(header);
      state += is_file(path) ? fingerprint(read_file(path)) : "-";
    }
    return state;
  }

  std::string stem_;
  std::vector<std::string> folders_;
};

}  // namespace structlings::runner
