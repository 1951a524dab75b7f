#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace structlings {

/// What --jobs gave, or else one for each core, as far as there is a gibibyte of memory for each.
unsigned choose_jobs(const std::string& given);

/// Calls `task` with each number below `count`, on up to `threads` threads. Meanwhile this thread
/// calls `on_progress` many times a second, with how many are done. Once either throws, no further
/// task starts, and the exception comes out when those that are running have ended.
void run_in_parallel(std::size_t count, unsigned threads,
                     const std::function<void(std::size_t)>& task,
                     const std::function<void(std::size_t)>& on_progress);

}  // namespace structlings
