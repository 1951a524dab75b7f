// Doubles three numbers.

#include <cstdio>

#include "task.hpp"

int main() {
  const bool right = doubled({1, 2, 3}) == std::vector<int>{2, 4, 6};
  std::puts(right ? "right" : "WRONG");
  return right ? 0 : 1;
}
