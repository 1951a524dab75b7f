// All that passes between the runner and a program that it runs: options go in, and messages come
// back from the simulator and the judge. `Process::channel` is the socket that carries them.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace structlings::report {

/// What takes time, and only some commands show. Neither changes a finding or a count.
struct Extras {
  bool samples = false;  ///< The requests that the viewer steps through.
  bool layouts = false;  ///< The structs, and what other layouts would cost.
};

struct Options {
  struct OwnFile {
    std::string path;  ///< As the compiler saw it.
    std::string name;  ///< As findings call it.
  };

  std::vector<OwnFile> files;
  bool owns_headers = false;       ///< Findings may lie in any file that is not a library's.
  std::uint64_t memory_bytes = 0;  ///< The most that the process may have, if that is limited.
  Extras extras;
};

/// A message replaces the last one on its topic.
enum class Topic : std::uint64_t { progress, report, sketch, judgement, test_log };
inline constexpr std::uint64_t topic_count = 5;

// The program's end. Without a runner there are no options, and nothing is sent.
bool has_channel();
std::optional<Options> given_options();
void send(Topic topic, std::string_view text);

/// The runner's end. The program can write anything to it, so it keeps only so much.
class Inbox {
 public:
  void receive(std::string_view bytes);
  /// Empty if no whole message came.
  const std::string& latest(Topic topic) { return latest_[topic]; }

 private:
  std::string pending_;
  bool is_damaged_ = false;
  std::map<Topic, std::string> latest_;
};

}  // namespace structlings::report
