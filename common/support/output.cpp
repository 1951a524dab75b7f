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

/// Where a write would land. Unlike `real_path`, this follows a link to a file that is yet to be.
std::string destination(const std::string& path, int most_links = 40) {
  std::error_code no_link;
  const std::filesystem::path real = real_path(path), next = read_symlink(real, no_link);
  return no_link || most_links == 0 ? real.string()
                                    : destination(real.parent_path() / next, most_links - 1);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

bool lies_in(const std::string& path, const std::string& folder) {
  return destination(path).starts_with(destination(folder) + '/');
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

[[noreturn]] void refuse_input(const std::string& path) {
  throw Error(fmt::format("the output would replace the {} file {}: give it another name",
                          is_named_as_source(destination(path)) ? "source" : "input",
                          shown_path(path)));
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
  std::vector<std::string> files;
  for (const Output& output : outputs) {
    if (!output || is_stream(output.path)) continue;
    const std::string& path = output.path;
    if (is_named_as_source(destination(path))) refuse_input(path);
    for (const std::string& input : inputs) {
      if (is_file(path) &&
          (is_same_file(path, input) ||
           (is_folder(input) && lies_in(path, input) && std::filesystem::is_empty(path))))
        refuse_input(path);
    }
    for (const std::string& other : files) {
      if (destination(path) == destination(other) || is_same_file(path, other) ||
          lies_in(path, other) || lies_in(other, path))
        throw Error(fmt::format("the outputs {} and {} need the same file", other, path));
    }
    require_replaceable(output);
    files.push_back(path);
  }
  // Last, since it makes folders.
  for (const std::string& path : files) require_writable(path);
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
    if (!is_stale(name) || !is_file(path) || !lies_in(path, path_) ||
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
