#pragma once

namespace structlings {

/// The compute capability, times ten, that code is compiled for and that the simulator has.
inline constexpr int target_architecture = 75;

}  // namespace structlings
