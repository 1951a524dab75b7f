#pragma once

#include "ptx/function.hpp"
#include "ptx/lexer.hpp"

namespace structlings::ptx {

/// Follows `.loc` directives to the innermost line in the user's own file.
class LineTable {
 public:
  LineTable(const Module& module, const debuginfo::OwnFiles& own) {
    for (const auto& [index, path] : module.files) own_files_[index] = own.find(path);
  }

  /// Reads what follows `.loc`.
  void read(Lexer& lexer) {
    const auto read_place = [&] {
      return Place{lexer.integer(), lexer.integer(), lexer.integer()};
    };
    const Place place = read_place();
    inlined_from_.erase(place);
    if (lexer.accept(",")) {
      lexer.skip_past("inlined_at");
      inlined_from_.emplace(place, own_line(read_place()));
    }
    const Location line = own_line(place);
    is_exact = line.known() && place[2] != 0;
    if (line.known()) location = line;
  }

  Location location;
  bool is_exact = false;

 private:
  using Place = std::array<std::uint64_t, 3>;  // file, line, column

  Location own_line(const Place& place) const {
    const auto file = own_files_.find(place[0]);
    if (file != own_files_.end() && file->second.known())
      return {file->second, static_cast<int>(place[1])};
    const auto caller = inlined_from_.find(place);
    return caller == inlined_from_.end() ? Location() : caller->second;
  }

  std::map<std::uint64_t, debuginfo::File> own_files_;
  /// A directive names only the next place up, so the chain is rebuilt from earlier ones.
  std::map<Place, Location> inlined_from_;
};

}  // namespace structlings::ptx
