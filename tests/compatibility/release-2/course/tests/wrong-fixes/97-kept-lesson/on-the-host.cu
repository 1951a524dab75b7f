// Avoids the fault by leaving the device out.

#include "task.hpp"

std::vector<int> doubled(const std::vector<int>& values) {
  std::vector<int> result = values;
  for (int& value : result) value *= 2;
  return result;
}
