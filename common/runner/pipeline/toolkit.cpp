#include "runner/pipeline/toolkit.hpp"

#include <cstdio>

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

std::string ask_nvcc(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), Paths::nvcc());
  return run({.arguments = arguments, .limits = {.seconds = 30}}).output;
}

/// Every place in a dry run that stands between two marks.
std::vector<std::string> settings_of_nvcc(std::string_view mark, std::string_view end) {
  const std::string said = ask_nvcc({"--dryrun", "-E", "-x", "cu", "/dev/null"});
  const std::vector<std::string_view> pieces = split(said, mark);
  std::vector<std::string> found;
  for (std::size_t i = 1; i < pieces.size(); ++i) found.emplace_back(split(pieces[i], end)[0]);
  return found;
}

/// Debian's lies on the system's path.
std::string static_runtime() {
  for (const std::string& folder : settings_of_nvcc("\"-L", "\"")) {
    if (is_file(folder + "/libcudart_static.a")) return folder + "/libcudart_static.a";
  }
  return "-lcudart_static";
}

}  // namespace

int toolkit_version() {
  const std::string said = ask_nvcc({"--version"});
  const std::size_t at = said.find("release ");
  int major = 0;
  int minor = 0;
  if (at != std::string::npos) std::sscanf(said.c_str() + at, "release %d.%d", &major, &minor);
  return major * 1000 + minor * 10;
}

std::string toolkit_headers() {
  const auto folders = settings_of_nvcc("INCLUDES=\"-I", "\"");
  return folders.empty() ? "/usr/include" : real_path(folders[0]);  // Debian's names none.
}

std::string toolkit_programs() {
  const auto folders = settings_of_nvcc("_HERE_=", "\n");
  return folders.empty() ? parent_of(Paths::nvcc()) : folders[0];
}

std::vector<std::string> card_runtime() {
  if (std::string chosen = environment_value("STRUCTLINGS_CUDART"); !chosen.empty()) {
    return {chosen, "-Xlinker", "-rpath", "-Xlinker", parent_of(chosen)};
  }
  return {static_runtime(), "-ldl", "-lrt"};
}

}  // namespace structlings::runner
