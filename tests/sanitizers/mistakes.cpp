// Hidden tests, which show that the sanitizers are on and that a report ends the program.

#include <memory>

#include "judge/catch.hpp"

namespace {

volatile int too_far = 32;

TEST_CASE("heap-buffer-overflow", "[.]") {
  const auto bytes = std::make_unique<char[]>(32);
  FAIL("it went on, with " << int{bytes[too_far] == 0});
}

TEST_CASE("shift", "[.]") { FAIL("it went on, with " << (1U << too_far)); }

}  // namespace
