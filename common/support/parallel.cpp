#include "support/parallel.hpp"

#include <unistd.h>
#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/spelling.hpp"

namespace structlings {

unsigned choose_jobs(const std::string& given) {
  if (given.empty()) return std::clamp<unsigned>(physical_memory() >> 30, 1, usable_cores());
  if (!is_number(given) || std::stoi(given) == 0)
    throw Error("--jobs takes a number from 1 to 9999, not \"" + given + '"');
  return std::stoi(given);
}

void run_in_parallel(std::size_t count, unsigned threads,
                     const std::function<void(std::size_t)>& task,
                     const std::function<void(std::size_t)>& on_progress) {
  std::atomic<std::size_t> next{0};
  std::atomic<std::size_t> done{0};
  std::atomic<bool> stopped{false};
  std::exception_ptr failure;
  std::once_flag first_failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      stopped = true;
    }
  };
  const auto take_tasks = [&] {
    for (std::size_t i = next++; i < count && !stopped; i = next++) {
      task(i);
      ++done;
    }
  };

  std::vector<std::thread> workers;
  guarded([&] {
    while (workers.size() < std::min<std::size_t>(threads, count)) {
      workers.emplace_back([&] { guarded(take_tasks); });
    }
    for (; done < count && !stopped; usleep(20'000)) on_progress(done);
  });
  for (std::thread& worker : workers) worker.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace structlings
