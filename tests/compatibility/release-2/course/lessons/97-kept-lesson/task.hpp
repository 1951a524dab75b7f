#pragma once

#include <vector>

/// Returns each of `values` times two, in the same order. There may be none.
std::vector<int> doubled(const std::vector<int>& values);
