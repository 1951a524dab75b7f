#pragma once

// A command is declared once, in scripts/help.txt: its help, its operand and its options are read
// from there. Its work is a file in commands/ that ends like this:
//
//   const Registration skip_command("skip", skip);
//
// The files of one folder are compiled as one, so their private names must differ. A command of
// several files gets a folder of its own.

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace structlings::runner {

/// What the user typed after a command's name.
struct Arguments {
  std::string operand;  ///< Empty if left out.
  std::vector<std::string> more_operands;
  std::multimap<std::string, std::string> options;  ///< A value is never empty, except for a flag.
  std::vector<std::string> rest;                    ///< What followed "--".

  bool has(const std::string& option) const { return options.contains(option); }
  std::string value(const std::string& option) const;  ///< Empty if left out.
  std::vector<std::string> values(const std::string& option) const;
};

/// Returns the exit status, or throws Error.
using Work = int (*)(const Arguments&);

struct Command {
  std::string name;
  std::string help;     ///< From its name on.
  std::string operand;  ///< As help has it: "FILE...", "[LESSON]" or nothing.
  /// What help calls each one's value: "OUT" for "--json", and nothing for a flag. An option of one
  /// letter takes a value, and may be repeated.
  std::map<std::string, std::string> options;
  bool takes_rest = false;
  Work run = nullptr;  ///< Null for a command of another program, or of the launcher.

  /// All its words go to `Arguments::rest` unread, even --help.
  bool passes_all_on() const { return operand == "ARGS..."; }
};

/// Gives a command its work, before main begins.
struct Registration {
  Registration(std::string_view name, Work work);
};

/// Throws an Error that offers the nearest names.
const Command& find_command(const std::string& name);

void print_help();
void print_help(const Command& command);

}  // namespace structlings::runner
