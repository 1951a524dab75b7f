#pragma once

// Files that a command writes where its user says. A slip on the command line must cost no work,
// so a command replaces only what it could have written itself. What is refused throws an Error.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace structlings {

/// A kind of file that we write.
struct Format {
  std::string_view name;  ///< As in "a.json is not NAME".
  std::function<bool(std::string_view text)> matches;
};

/// The format of texts that begin with `opening`, and hold `mark` somewhere.
Format marked_format(std::string_view name, std::string_view opening, std::string_view mark);

/// One file. It may replace an empty file or one in its format, or go to a pipe or a device.
struct Output {
  std::string path;  ///< Empty if it was not asked for.
  Format format;

  explicit operator bool() const { return !path.empty(); }
  /// Looks again at what it would replace, which may have changed during the work.
  void write(std::string_view text) const;
};

/// Call this before the long work. It refuses what `write` would, two outputs that are one file,
/// and an output that is one of `inputs` by any name. In an input folder, an empty file is an
/// input.
void check_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs = {});

/// A folder of generated files that people may edit or add to. A hidden file there lists what we
/// wrote, with fingerprints, and only such files are replaced or deleted while they are unedited.
class OutputFolder {
 public:
  using Files = std::map<std::string, std::string>;  ///< Texts, by their paths within the folder.

  /// Makes the folder, and refuses one that cannot be written to.
  explicit OutputFolder(std::string path);

  /// Refuses now what `write` would refuse for a file whose text takes long to make.
  void check(const std::string& name) const;
  /// Writes all of them, or refuses before it writes any. A file that has its text already is
  /// taken as ours.
  void write(const Files& files);
  /// Deletes those of our unedited files whose names are stale, and the folders that this empties.
  void remove_if(const std::function<bool(const std::string& name)>& is_stale);

 private:
  Output output(const std::string& name) const;
  void save_list() const;

  std::string path_;
  std::set<std::string> list_;  ///< "FINGERPRINT NAME"
};

}  // namespace structlings
