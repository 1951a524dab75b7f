#pragma once

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <cctype>
#include <optional>

#include "support/interrupt.hpp"

namespace structlings::runner {

/// While it lives, the terminal hands over single keys and does not echo them.
class Keyboard {
 public:
  /// Ctrl-D, and also what a terminal that has gone away reads as.
  static constexpr char end_of_input = 4;

  Keyboard() {
    tcgetattr(STDIN_FILENO, &original_);
    take_single_keys();
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { tcsetattr(STDIN_FILENO, TCSANOW, &original_); }

  static bool is_available() { return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0; }

  /// The next key, in lower case, if one is pressed in time.
  std::optional<char> read(int milliseconds) const {
    // After Ctrl-Z and fg, the shell has put its own mode back.
    if (termios mode{}; tcgetattr(STDIN_FILENO, &mode) == 0 && (mode.c_lflag & ICANON) != 0) {
      take_single_keys();
    }
    if (!has_input(milliseconds)) return std::nullopt;
    const char key = next_byte();
    if (key != '\x1b') return static_cast<char>(std::tolower(static_cast<unsigned char>(key)));
    // The letters of an arrow or function key's sequence are no commands.
    while (has_input(5) && next_byte() != end_of_input) {
    }
    return std::nullopt;
  }

 private:
  static bool has_input(int milliseconds) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const bool ready = poll(&input, 1, milliseconds) > 0;
    throw_if_interrupted();
    return ready;
  }

  static char next_byte() {
    char byte = 0;
    return ::read(STDIN_FILENO, &byte, 1) == 1 ? byte : end_of_input;
  }

  void take_single_keys() const {
    termios mode = original_;
    mode.c_lflag &= ~(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }

  termios original_{};
};

}  // namespace structlings::runner
