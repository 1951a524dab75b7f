// Reads the command line and runs a command.

#include <getopt.h>
#include <unistd.h>

#include <algorithm>
#include <span>

#include "runner/command.hpp"
#include "runner/console/console.hpp"
#include "runner/pipeline/paths.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/interrupt.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

/// A part of argv.
using Words = std::span<char*>;

[[noreturn]] void refuse(const Command& command, const std::string& why) {
  throw Error(why + ". See " + Paths::locate().command + ' ' + command.name + " --help.");
}

/// `word` is as it was typed, because getopt_long also takes abbreviations, which a new option
/// could make ambiguous. `value` is null if there is none.
void add_option(const Command& command, const std::string& word, const char* value,
                Arguments& arguments) {
  const std::string name = word.substr(0, word.starts_with("--") ? word.find('=') : 2);
  const auto option = command.options.find(name);
  if (option == command.options.end()) refuse(command, command.name + " has no option " + word);
  const std::string &wanted = option->second, given = value != nullptr ? value : "";
  if (wanted.empty()) {
    if (word != name) refuse(command, name + " takes no value");
  } else if (given.empty() || given.starts_with("--")) {
    refuse(command, name + " needs its " + wanted);
  } else if (name.starts_with("--") && arguments.has(name)) {
    refuse(command, name + " is given twice");
  }
  arguments.options.emplace(name, given);
}

void add_operand(const Command& command, const std::string& word, Arguments& arguments) {
  const bool is_first = arguments.operand.empty();
  if (word.empty() || command.operand.empty() || (!is_first && !contains(command.operand, "...")))
    refuse(command, "did not expect \"" + word + '"');
  (is_first ? arguments.operand : arguments.more_operands.emplace_back()) = word;
}

/// The first word is not read.
Arguments parse(const Command& command, Words words) {
  constexpr int operand = 1;
  std::string letters = "-:";  // Operands come in their places, and getopt_long prints nothing.
  std::vector<option> names;
  for (const auto& [name, value] : command.options) {
    if (name.starts_with("--")) {
      names.push_back({&name[2], value.empty() ? no_argument : required_argument, nullptr, 0});
    } else {
      letters += name.substr(1) + ':';
    }
  }
  names.emplace_back();

  Arguments arguments;
  for (std::size_t at = 1; at < words.size(); at = optind) {
    if (getopt_long(words.size(), words.data(), letters.c_str(), names.data(), nullptr) ==
        operand) {
      add_operand(command, words[at], arguments);
    } else {
      add_option(command, words[at], optarg, arguments);
    }
  }
  if (arguments.operand.empty() && !command.operand.empty() && !command.operand.starts_with('['))
    refuse(command, command.name + " needs its " + command.operand);
  return arguments;
}

bool is_help(std::string_view word) { return word == "--help" || word == "-h"; }

[[noreturn]] void hand_over(Words argv) {
  const Paths paths = Paths::locate();
  std::string extra = paths.runner + "-extra";
  if (real_path("/proc/self/exe") == extra)
    throw Error("that command belongs to the launcher: run it with " + paths.command);
  argv[0] = extra.data();
  execv(argv[0], argv.data());
  throw Error("there is no " + extra + ": run the command with " + paths.command +
              ", which builds it");
}

int dispatch(Words argv) {
  const std::string first = argv.size() > 1 ? argv[1] : "-";
  if (is_help(first) || first == "help") {
    argv.size() > 2 ? print_help(find_command(argv[2])) : print_help();
    return status::passed;
  }
  if (first == "--version") {
    print("structlings " STRUCTLINGS_VERSION);
    return status::passed;
  }
  const bool is_named = !first.starts_with('-');
  const Command& command = find_command(is_named ? first : "watch");
  const Words words = argv.subspan(is_named ? 1 : 0);
  const auto own_end = std::find(words.begin(), words.end(), std::string_view("--"));
  if (!command.passes_all_on() && std::any_of(words.begin(), own_end, is_help)) {
    print_help(command);
    return status::passed;
  }
  if (command.run == nullptr) hand_over(argv);
  if (command.passes_all_on()) return command.run({.rest = {words.begin() + 1, words.end()}});
  Arguments arguments = parse(command, {words.begin(), own_end});
  if (own_end != words.end()) {
    if (!command.takes_rest) refuse(command, "did not expect \"--\"");
    arguments.rest.assign(own_end + 1, words.end());
  }
  return command.run(arguments);
}

}  // namespace
}  // namespace structlings::runner

int main(int argc, char** argv) {
  using namespace structlings;
  using namespace structlings::runner;
  catch_interrupts();
  try {
    const int exit_status = dispatch({argv, argv + argc});
    throw_if_interrupted();
    return exit_status;
  } catch (const Interrupted& interrupt) {
    die_of(interrupt);
  } catch (const std::exception& error) {
    complain(error.what());
    return status::usage;
  }
}
