// Questions to nvcc about its toolkit. Its path tells nothing: it may be a script that calls the
// real one.

#pragma once

#include "runner/pipeline/paths.hpp"

namespace structlings::runner {

/// 13020 for release 13.2, and 0 if nvcc does not say.
int toolkit_version();

/// The folder of cuda_runtime.h.
std::string toolkit_headers();

/// The folder of the real nvcc.
std::string toolkit_programs();

/// The linker's arguments for NVIDIA's static runtime, or for the one that STRUCTLINGS_CUDART
/// names.
std::vector<std::string> card_runtime();

}  // namespace structlings::runner
