#include <fmt/core.h>

#include <map>

#include "runner/commands/bench/figures.hpp"
#include "runner/commands/bench/tables.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/words.hpp"

namespace structlings::runner::bench {
namespace {

std::vector<std::string> words_in(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, separator)) {
    if (!part.empty()) parts.emplace_back(part);
  }
  return parts;
}

const TimedJob& job_named(const Run& run, const std::string& lesson, const std::string& name) {
  if (const TimedLesson* timed = run.find(lesson)) {
    for (const TimedJob& job : timed->jobs) {
      if (job.name == name) return job;
    }
  }
  throw Error(fmt::format("the run has no job '{}' of lesson {}", name, lesson));
}

/// `name` is a version of this job, or LESSON/JOB/VERSION.
const Timing& version_named(const Run& run, const TimedJob& job, const std::string& name) {
  const std::vector<std::string> parts = words_in(name, "/");
  const Timing* timing =
      parts.size() == 3 ? job_named(run, parts[0], parts[1]).find(parts[2]) : job.find(name);
  if (timing == nullptr) throw Error(fmt::format("the run has no time for '{}'", name));
  return *timing;
}

std::string figure_of_version(const Run& run, const TimedJob& job, const std::string& what,
                              const Timing& timing) {
  const double time = timing.time.median_ms;
  const auto time_of = [&](const std::string& version) {
    return version_named(run, job, version).time.median_ms;
  };
  const auto after = [&](std::string_view prefix) {
    return what.starts_with(prefix) ? what.substr(prefix.size()) : "";
  };
  if (what == "time") return as_time(time);
  if (what == "speedup" && job.baseline() != nullptr)
    return as_ratio(job.baseline()->time.median_ms / time);
  if (what == "bandwidth") return as_bandwidth(job.gigabytes_a_second(timing));
  if (what == "count" && timing.count) return as_count(*timing.count);
  if (what == "share-of-copy" && job.compares_with_copy()) {
    return as_share(job.gigabytes_a_second(timing) / run.copy_gigabytes_a_second());
  }
  if (const auto other = after("share-of-"); !other.empty()) return as_share(time_of(other) / time);
  if (const auto other = after("time-over-"); !other.empty()) {
    return as_ratio(time / time_of(other));
  }
  if (const auto other = after("speedup-over-"); !other.empty()) {
    return as_ratio(time_of(other) / time);
  }
  throw Error(fmt::format("'{}' is no figure of this job", what));
}

}  // namespace

std::string range_for(const std::vector<Run>& runs, std::string_view key) {
  if (!contains(key, " speedup") && !contains(key, " time-over-"))
    throw Error("only a factor has a range");
  std::map<double, std::string> factors;
  for (const Run& run : runs) {
    const std::string factor = figure_for(run, key);
    factors[std::stod(replaced(factor, ",", ""))] = factor;
  }
  return factors.size() == 1 ? factors.begin()->second
                             : factors.begin()->second + " to " + factors.rbegin()->second;
}

std::string figure_for(const Run& run, std::string_view key) {
  if (key == "card") return as_markdown(run.card);
  if (key == "date") return as_markdown(run.date);
  if (key == "driver") return as_markdown(run.driver);
  if (key == "toolkit") return as_markdown(run.toolkit);
  if (key == "l2") return fmt::format("{} MiB", run.l2_bytes / mebibyte);
  if (key == "copy") return as_bandwidth(run.copy_gigabytes_a_second());
  if (key == "tables") return "\n\n" + markdown_tables(run) + '\n';
  const std::vector<std::string> words = words_in(key, " ");
  if (words.size() == 3 && words[2] == "table") {
    return "\n\n" + markdown_table(run, job_named(run, words[0], words[1])) + '\n';
  }
  if (words.size() != 4) throw Error("the key is not LESSON JOB WHAT VERSION");
  const TimedJob& job = job_named(run, words[0], words[1]);
  return figure_of_version(run, job, words[2], version_named(run, job, words[3]));
}

}  // namespace structlings::runner::bench
