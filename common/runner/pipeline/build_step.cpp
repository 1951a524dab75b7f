#include "runner/pipeline/build_step.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <exception>
#include <thread>

#include "debuginfo/debug_record.hpp"
#include "runner/pipeline/diagnostics.hpp"
#include "support/error.hpp"
#include "support/target.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

/// A fifth of a compile is spent in the kernel. This has malloc take large pages, many at a time.
constexpr const char* fewer_page_faults =
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216";

/// Gives each static variable pages of its own, so that the simulator can close the host's
/// stand-ins for __device__ variables.
constexpr std::string_view variables_apart = R"(SECTIONS {{
  .apart.data 0 : SUBALIGN({0}) {{ *(.data._Z*) . = ALIGN({0}); }}
  .apart.bss 0 : SUBALIGN({0}) {{ *(.bss._Z*) . = ALIGN({0}); }}
}})";

/// A `DebugRecord` and the -G build. Linked in front of the object, its label marks where the
/// object's own fat binary begins. "R" keeps the record from the linker's --gc-sections.
constexpr std::string_view debug_record = R"(
  .section .nv_fatbin, "a"
  .balign 8
.Loptimised:
  .section {}, "R"
  .quad .Loptimised, .Lend - .Lbegin, {:d}
.Lbegin:
  .incbin "{}"
.Lend:
  .section .note.GNU-stack, "", %progbits
)";

/// The compile with -G, on a thread of its own. Unless it is waited for, it is abandoned.
class DebugCompile {
 public:
  explicit DebugCompile(Process process) {
    process.on_wait = [this] {
      if (is_abandoned_) throw Error("the build was abandoned");
    };
    thread_ = std::jthread([this, process] {
      try {
        ending_ = run(process);
      } catch (...) {
        failure_ = std::current_exception();
      }
      is_done_ = true;
    });
  }
  DebugCompile(const DebugCompile&) = delete;
  DebugCompile& operator=(const DebugCompile&) = delete;
  ~DebugCompile() { is_abandoned_ = true; }

  const Ending& wait(const std::function<void()>& on_wait) {
    for (; !is_done_; usleep(5000)) {
      if (on_wait) on_wait();
    }
    if (failure_) std::rethrow_exception(failure_);
    return ending_;
  }

 private:
  std::atomic<bool> is_abandoned_ = false, is_done_ = false;
  Ending ending_;
  std::exception_ptr failure_;
  std::jthread thread_;  ///< Last, so that it ends first.
};

Words target_flags() {
  // A tail call, two calls merged into one, or a load moved to its use would lose the line that a
  // fault is charged to. Following variables through registers takes time, and no check needs it.
  return {"--no-compress",
          "-gencode",
          fmt::format("arch=compute_{0},code=[compute_{0},sm_{0}]", target_architecture),
          "-Xcompiler",
          "-fPIC,-g,-fno-var-tracking,-fdata-sections",
          "-Xcompiler",
          "-fno-optimize-sibling-calls,-fno-crossjumping,-fno-tree-tail-merge,-fno-tree-ter"};
}

}  // namespace

std::string build_step_recipe() {
  return fmt::format("{}{}{}", fmt::join(target_flags(), " "), variables_apart, debug_record);
}

Ending compile_for_simulator(const Compilation& compilation, const Scratch& scratch) {
  const auto process_of = [&](std::initializer_list<Words> parts, bool is_shown) {
    Process process = compilation.tool;
    for (const Words& part : parts) append(process.arguments, part);
    // The messages are read, so they must be in English.
    append(process.environment, {"TMPDIR=" + scratch.path(), "LC_ALL=C", fewer_page_faults});
    if (!is_shown) process.on_output = nullptr;
    return compilation.confine ? compilation.confine(std::move(process)) : process;
  };
  const std::string optimised = scratch / "optimised.o", debug = scratch / "debug.fatbin";
  const Process compile =
      process_of({compilation.nvcc,
                  target_flags(),
                  compilation.extras,
                  {"-lineinfo", "-c", compilation.source, "-o",
                   compilation.has_device_code ? optimised : compilation.object}},
                 true);
  if (!compilation.has_device_code) return run(compile);

  DebugCompile debug_compile(process_of(
      {compilation.nvcc, target_flags(), {"-G", "-fatbin", compilation.source, "-o", debug}},
      false));
  Ending ending = run(compile);
  if (!ending.succeeded()) return ending;
  const Ending& with_names = debug_compile.wait(compilation.tool.on_wait);
  if (has_broken_down(with_names)) return with_names;
  // Some right code cannot be built without optimisation. It runs with no names.
  if (!with_names.succeeded()) scratch.write("debug.fatbin", "");

  scratch.write("debug.s", fmt::format(debug_record, debuginfo::debug_section,
                                       warns_of_host_call(with_names.output), debug));
  scratch.write("apart.ld", fmt::format(variables_apart, getpagesize()));
  const Ending joined =
      run(process_of({{Paths::linker(), "-r", "-nostdlib", "-T", scratch / "apart.ld",
                       scratch / "debug.s", optimised, "-o", compilation.object}},
                     false));
  return joined.succeeded() ? ending : joined;
}

bool has_broken_down(const Ending& ending) {
  // A shell between us and the tool turns a signal into a status.
  return ending.cause == Ending::Cause::signalled || ending.code == 128 + SIGKILL ||
         ending.code == 128 + SIGTERM || (ending.code != 0 && is_toolchain_failure(ending.output));
}

std::string simulator_link_argument(const Paths& paths, const Scratch& scratch) {
  if (!is_file(paths.simulator))
    throw Error(fmt::format("the simulator is not built: there is no {}", paths.simulator));
  const auto quoted = [](const std::string& path) {
    return '"' + replaced(replaced(path, "\\", "\\\\"), "\"", "\\\"") + '"';
  };
  // In a file, a path is safe from nvcc's shell. A program that never calls CUDA must still load
  // the simulator, for its limit and its report.
  scratch.write("simulator.rsp",
                fmt::format("-Wl,--no-as-needed {} -Xlinker -rpath -Xlinker {}",
                            quoted(paths.simulator), quoted(parent_of(paths.simulator))));
  return '@' + scratch / "simulator.rsp";
}

}  // namespace structlings::runner
