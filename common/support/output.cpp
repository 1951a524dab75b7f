#include "support/output.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/source.hpp"
#include "support/words.hpp"

namespace structlings {
namespace {

constexpr const char* list_name = "/.structlings-files";

/// The same for every name of a file, whether it exists yet or not.
std::string identity_of(const std::string& path) {
  struct stat facts {};
  return stat(path.c_str(), &facts) == 0 ? fmt::format("{} {}", facts.st_dev, facts.st_ino)
                                         : real_path(destination_of(path));
}

/// A pipe, a terminal or our own standard output. Writing there replaces nothing.
bool is_stream(const std::string& path) {
  struct stat facts {};
  return stat(path.c_str(), &facts) == 0 &&
         (S_ISCHR(facts.st_mode) || S_ISFIFO(facts.st_mode) || standard_stream_at(path) >= 0);
}

/// A header is an input even when it is empty, and only the compiler knows which ones it reads.
bool is_named_as_source(const std::string& path) {
  const std::string ending = std::filesystem::path(path).extension();
  return contains(" .cu .cuh .c .cc .cpp .cxx .h .hh .hpp .hxx .inc .inl .ipp .tpp .def ",
                  ' ' + ending + ' ');
}

void require_replaceable(const Output& output) {
  constexpr off_t largest_output = 1 << 28;  // So that a data set is not read to find that out.
  struct stat facts {};
  if (stat(output.path.c_str(), &facts) != 0 || S_ISDIR(facts.st_mode) || is_stream(output.path))
    return;
  if (S_ISREG(facts.st_mode) && facts.st_size < largest_output &&
      (facts.st_size == 0 || output.format.matches(read_file(output.path))))
    return;
  throw Error(
      fmt::format("the output would replace {}, which is not {}. Give the output another "
                  "name, or move that file away",
                  shown_path(output.path), output.format.name));
}

std::string list_entry(const std::string& name, std::string_view text) {
  return fingerprint(text) + ' ' + name;
}

}  // namespace

Format marked_format(std::string_view name, std::string_view opening, std::string_view mark) {
  return {name,
          [=](std::string_view text) { return text.starts_with(opening) && contains(text, mark); }};
}

void Output::write(std::string_view text) const {
  require_replaceable(*this);
  write_file(path, text);
}

void check_outputs(const std::vector<Output>& outputs, const std::vector<std::string>& inputs) {
  std::set<std::string> read, files, folders;
  for (const std::string& input : inputs) {
    if (!input.empty()) read.insert(identity_of(input));
  }
  for (const Output& output : outputs) {
    if (!output || is_stream(output.path)) continue;
    const std::string &path = output.path, real = real_path(destination_of(path)),
                      file = identity_of(path);
    bool is_input = read.contains(file),
         is_shared = !files.insert(file).second || folders.contains(file);
    for (std::string up = parent_of(real); up != "/"; up = parent_of(up)) {
      const std::string& folder = *folders.insert(identity_of(up)).first;
      is_shared = is_shared || files.contains(folder);
      is_input =
          is_input || (read.contains(folder) && is_file(path) && std::filesystem::is_empty(path));
    }
    if (is_input || is_named_as_source(real)) {
      throw Error(fmt::format("the output would replace the {} file {}: give it another name",
                              is_named_as_source(real) ? "source" : "input", shown_path(path)));
    }
    if (is_shared) throw Error(fmt::format("{} and another output need the same file", path));
    require_replaceable(output);
  }
  // Last, since it makes folders.
  for (const Output& output : outputs) {
    if (output && !is_stream(output.path)) require_writable(output.path);
  }
}

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)) {
  require_writable(path_ + list_name);
  const std::string list = read_if_there(path_ + list_name);
  for (const std::string_view line : split_lines(list)) list_.emplace(line);
}

Output OutputFolder::output(const std::string& name) const {
  return {path_ + '/' + name,
          {"the unedited output of this command",
           [this, name](std::string_view text) { return list_.contains(list_entry(name, text)); }}};
}

void OutputFolder::check(const std::string& name) const {
  require_replaceable(output(name));
  if (is_folder(output(name).path)) require_writable(output(name).path);
}

void OutputFolder::write(const Files& files) {
  for (const auto& [name, text] : files) {
    if (!is_file(output(name).path) || read_file(output(name).path) != text) check(name);
  }
  // The list comes first, so that the files of an interrupted run are still known as ours.
  for (const auto& [name, text] : files) list_.insert(list_entry(name, text));
  save_list();
  for (const auto& [name, text] : files) output(name).write(text);
  std::erase_if(list_, [&](const std::string& entry) {
    const auto file = files.find(entry.substr(entry.find(' ') + 1));
    return file != files.end() && entry != list_entry(file->first, file->second);
  });
  save_list();
}

void OutputFolder::remove_if(const std::function<bool(const std::string&)>& is_stale) {
  std::erase_if(list_, [&](const std::string& entry) {
    const std::string name = entry.substr(entry.find(' ') + 1), path = output(name).path;
    if (!is_stale(name) || !is_file(path) || !real_path(path).starts_with(real_path(path_) + '/') ||
        entry != list_entry(name, read_file(path)) || unlink(path.c_str()) != 0)
      return false;
    // The list keeps the folder itself from being empty.
    for (std::string up = parent_of(path); rmdir(up.c_str()) == 0;) up = parent_of(up);
    return true;
  });
  save_list();
}

void OutputFolder::save_list() const {
  std::string text;
  for (const std::string& entry : list_) text += entry + '\n';
  write_file(path_ + list_name, text);
}

}  // namespace structlings
