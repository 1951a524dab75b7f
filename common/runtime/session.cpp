// Attaches the observers when the library is loaded, and writes the report when the process ends.
// docs/simulator.md lists the environment variables.

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "analysis/checks/checks.hpp"
#include "analysis/counts/operation_log.hpp"
#include "analysis/debug_build.hpp"
#include "analysis/layouts/layouts.hpp"
#include "report/json.hpp"
#include "report/probe.hpp"
#include "runtime/host_io.hpp"
#include "runtime/host_overruns.hpp"
#include "runtime/host_signals.hpp"
#include "runtime/progress.hpp"
#include "support/environment.hpp"
#include "support/files.hpp"

namespace structlings::runtime {
namespace {

using namespace analysis;

constexpr double default_time_limit_seconds = 20;
constexpr std::size_t most_operations_written = 2000;

void write_text(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "we");
  const bool written = file != nullptr && std::fputs(text.c_str(), file) >= 0;
  if (file == nullptr || std::fclose(file) != 0 || !written) {
    fmt::print(stderr, "structlings: cannot write the report to {}\n", path);
  }
}

bool has_room(std::uint64_t bytes) {
  const std::uint64_t given =
      std::strtoull(environment_value("STRUCTLINGS_MEMORY_LIMIT").c_str(), nullptr, 10);
  const std::uint64_t limit = given != 0 ? given : physical_memory() / 4 * 3;
  // The program's own memory grows as it is touched, and may all be needed yet.
  return std::max(resident_bytes(getpid()), device().memory.used_on_device()) + bytes <
         limit / 4 * 3;
}

/// A variable about the program's first file. Those of the others end in _2, _3 and so on.
std::string about_file(std::size_t number, const std::string& variable) {
  return environment_value(
      (number == 0 ? variable : fmt::format("{}_{}", variable, number + 1)).c_str());
}

/// The runner makes it when it is asked to, and meanwhile stops the clock.
std::string fetch_debug_build(std::size_t number) {
  const std::string path = about_file(number, "STRUCTLINGS_DEBUG_BUILD");
  if (const std::string request = about_file(number, "STRUCTLINGS_DEBUG_REQUEST");
      !request.empty()) {
    write_text(request, "");
    while (!is_file(path) && is_file(request) && !device().out_of_time) usleep(5000);
  }
  return is_file(path) ? read_file(path) : "";
}

class Session final : public report::Probe, public engine::Observer {
 public:
  Session() {
    for (std::size_t number = 0; !about_file(number, "STRUCTLINGS_SOURCE").empty(); ++number) {
      const std::string path = about_file(number, "STRUCTLINGS_SOURCE"),
                        name = about_file(number, "STRUCTLINGS_SOURCE_NAME");
      device_.own_files.add(path, debuginfo::File(name.empty() ? path : name));
    }
    if (environment_switch("STRUCTLINGS_HEADERS")) device_.own_files.add_headers();
    if (environment_switch("STRUCTLINGS_CALLS_HOST"))
      owned_.push_back(check_host_calls(findings_, debug_builds_));
    owned_.push_back(std::make_unique<Progress>(environment_value("STRUCTLINGS_PROGRESS")));
    for (Observer* observer :
         std::initializer_list<Observer*>{&tally_, &operations_, &waits_, &guard_, &variables_,
                                          &signals_, &names_, &sketcher_, &overruns_}) {
      device_.observers.add(*observer);
    }
    for (const ObserverPointer& observer : owned_) device_.observers.add(*observer);
    device_.observers.add(*this);
    tally_.tell(sketcher_);
    if (naming_ == "layouts") {
      device_.observers.add(layouts_);
      tally_.tell(layouts_);
    }
    guard_input_and_output(guard_);

    const double seconds = std::atof(environment_value("STRUCTLINGS_TIME_LIMIT").c_str());
    HostSignals::limit_time(seconds > 0 ? seconds : default_time_limit_seconds);
  }

  void begin_trial(std::string_view input) override {
    sketcher_.begin_episode(input);
    HostSignals::arm();
    operations_.restart_peak();
  }
  std::uint64_t peak_device_bytes() const override { return operations_.peak_since_restart(); }
  const report::Report& report() const override { return report_; }

  void on_return(const engine::Call&) override { save_new_faults(); }
  void on_host_access() override { save_new_faults(); }

  void on_exit(bool) override {
    if (getpid() != process_) return;  // a child that the program forked
    if (report_path_.empty()) return print_findings();
    save_report();
    if (sketch_path_.empty()) return;
    report::Sketch sketch = sketcher_.finish();
    layouts_.add_to(sketch);
    write_text(sketch_path_, report::to_json_text(sketch));
  }

 private:
  /// The program may end without its exit handlers, and a fault must outlive that.
  void save_new_faults() {
    if (report_.faults.size() == saved_faults_ || report_path_.empty() || getpid() != process_)
      return;
    saved_faults_ = report_.faults.size();
    save_report();
  }

  void save_report() {
    std::vector<report::Operation> all = std::move(report_.operations);
    const std::size_t kept = std::min(all.size(), most_operations_written);
    report_.operations.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(kept));
    report_.omitted_operations += all.size() - kept;
    write_text(report_path_, report::to_json_text(report_));
    report_.omitted_operations -= all.size() - kept;
    report_.operations = std::move(all);
  }

  void print_findings() const {
    for (const auto* list :
         {&report_.faults, &report_.crashes, &report_.unsupported, &report_.warnings}) {
      for (const report::Finding& finding : *list) {
        fmt::print(stderr, "structlings: line {}: {}: {}\n", finding.location,
                   name_of(finding.kind), finding.message);
      }
    }
  }

  Device& device_ = device();
  pid_t process_ = getpid();
  std::string report_path_ = environment_value("STRUCTLINGS_REPORT");
  std::string sketch_path_ = environment_value("STRUCTLINGS_SKETCH");
  report::Report report_;
  DebugBuilds debug_builds_{fetch_debug_build, device_.own_files};
  std::string naming_ = environment_value("STRUCTLINGS_NAMES");
  DebugBuilds no_builds_{[](std::size_t) { return std::string(); }, device_.own_files};
  Names names_{naming_ == "never" ? no_builds_ : debug_builds_, device_.memory, device_.host_code,
               naming_ == "always" || naming_ == "layouts"};
  Layouts layouts_{names_};
  Sketcher sketcher_{report_, device_.memory, names_,
                     environment_value("STRUCTLINGS_SAMPLES") == "1"};
  Findings findings_{report_, names_, device_.observers};
  Tally tally_{report_, names_};
  OperationLog operations_{report_, device_.memory};
  MissingWaits waits_{findings_, device_.stream_order};
  HostGuard guard_{device_, waits_};
  VariableGuard variables_{device_, findings_};

  std::size_t saved_faults_ = 0;
  HostSignals signals_{device_, findings_, guard_, variables_, sketcher_};
  HostOverruns overruns_{device_, findings_};
  std::vector<ObserverPointer> owned_ = make_checks(findings_, tally_, sketcher_, debug_builds_,
                                                    device_.memory, device_.host_code, has_room);
};

// A library starts before the program that needs it, and ends after that program's destructors.
Session* session = nullptr;

[[gnu::constructor]] void start() { session = new Session; }

[[gnu::destructor]] void finish() {
  device().observers.tell(&engine::Observer::on_exit, true);
  device().flush_printed();
}

}  // namespace

extern "C" report::Probe* structlings_probe() { return session; }

}  // namespace structlings::runtime
