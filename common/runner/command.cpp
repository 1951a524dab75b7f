#include "runner/command.hpp"

#include <fmt/core.h>

#include "render/terminal/text.hpp"
#include "runner/console/console.hpp"
#include "runner/pipeline/paths.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"

namespace structlings::runner {
namespace {

constexpr std::string_view help_text =
#include "help.inc"
    ;

/// How far help.txt indents a command, its summary and its options. scripts/common.sh agrees.
constexpr std::size_t command_indent = 2, option_indent = 8;

std::vector<Command> read_commands() {
  std::vector<Command> all;
  for (const std::string_view line : split_lines(help_text)) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == 0 || indent == line.npos) continue;
    const std::vector<std::string_view> words = split(line.substr(indent), " ");
    if (indent == command_indent) {
      all.push_back({.name = std::string(words[0]), .takes_rest = contains(line, "[-- ")});
      if (words.size() > 1 && words[1] != "[OPTIONS]") all.back().operand = words[1];
    } else if (indent == option_indent && line[indent] == '-') {
      all.back().options.emplace(words[0], words[1]);
    }
    all.back().help.append(line.substr(indent == command_indent ? indent : 0)) += '\n';
  }
  return all;
}

std::vector<Command>& commands() {
  static std::vector<Command> all = read_commands();
  return all;
}

}  // namespace

std::string Arguments::value(const std::string& option) const {
  return has(option) ? values(option).back() : "";
}

std::vector<std::string> Arguments::values(const std::string& option) const {
  std::vector<std::string> found;
  for (auto [given, end] = options.equal_range(option); given != end; ++given)
    found.push_back(given->second);
  return found;
}

Registration::Registration(std::string_view name, Work work) {
  for (Command& command : commands()) {
    if (command.name == name) command.run = work;
  }
}

const Command& find_command(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  const std::string nearest = nearest_names(name, names);
  throw Error(fmt::format("there is no command \"{}\". {}", name,
                          nearest.empty()
                              ? fmt::format("{} --help lists them.", Paths::locate().command)
                              : fmt::format("Did you mean {}?", nearest)));
}

void print_help() {
  std::string overview;
  for (const std::string_view line : split_lines(help_text)) {
    if (!line.starts_with(std::string(option_indent, ' '))) overview.append(line) += '\n';
  }
  write_raw(replaced(overview, "./structlings", Paths::locate().command), Stream::out);
}

void print_help(const Command& command) {
  write_raw(fmt::format("usage: {} {}", Paths::locate().command, command.help), Stream::out);
}

}  // namespace structlings::runner
