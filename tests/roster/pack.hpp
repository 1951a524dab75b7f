#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <string>
#include <vector>

#include "judge/catch.hpp"
#include "support/files.hpp"

namespace structlings::roster {

using Words = std::vector<std::string>;

struct Packed {
  std::string name;
  std::string text = "text";
  bool is_link = false;  ///< To `text`.
};

/// Writes an archive of the kind that its name ends in, with the entries' names as they are.
inline std::string pack(const std::string& path, const std::vector<Packed>& entries) {
  make_folder(parent_of(path));
  archive* writer = archive_write_new();
  REQUIRE(archive_write_set_format_filter_by_ext(writer, path.c_str()) == ARCHIVE_OK);
  REQUIRE(archive_write_open_filename(writer, path.c_str()) == ARCHIVE_OK);
  for (const Packed& each : entries) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, each.name.c_str());
    archive_entry_set_mode(entry, (each.is_link ? AE_IFLNK : AE_IFREG) | 0644);
    if (each.is_link) archive_entry_set_symlink(entry, each.text.c_str());
    archive_entry_set_size(entry, each.is_link ? 0 : each.text.size());
    archive_write_header(writer, entry);
    if (!each.is_link) archive_write_data(writer, each.text.data(), each.text.size());
    archive_entry_free(entry);
  }
  REQUIRE(archive_write_free(writer) == ARCHIVE_OK);
  return path;
}

}  // namespace structlings::roster
