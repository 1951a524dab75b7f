#include "support/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <initializer_list>

namespace structlings {
namespace {

std::atomic<int> received{0};

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // under nohup
    action = {};
    action.sa_handler = [](int number) { received = number; };
    sigaction(signal, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (const int signal = received; signal != 0) throw Interrupted{signal};
}

void die_of(Interrupted interrupt) {
  std::signal(interrupt.signal, SIG_DFL);
  std::raise(interrupt.signal);
  std::_Exit(128 + interrupt.signal);
}

}  // namespace structlings
