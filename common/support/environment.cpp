#include "support/environment.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <cstdlib>

#include "support/files.hpp"
#include "support/words.hpp"

namespace structlings {

std::string find_program(std::string_view name) {
  const std::string folders = environment_value("PATH");
  for (const std::string_view folder : split(folders, ":")) {
    const std::string path = fmt::format("{}/{}", folder, name);
    if (!folder.empty() && is_file(path) && access(path.c_str(), X_OK) == 0)
      return absolute_path(path);
  }
  return {};
}

std::string environment_value(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool environment_switch(const char* name) {
  const std::string value = environment_value(name);
  return !value.empty() && value != "0";
}

std::uint64_t physical_memory() { return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * getpagesize(); }

std::uint64_t resident_bytes(int process) {
  const std::string text = read_if_there(fmt::format("/proc/{}/statm", process));
  const std::size_t second_field = text.find(' ');
  return second_field != text.npos ? std::strtoull(&text[second_field], nullptr, 10) * getpagesize()
                                   : 0;
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace structlings
