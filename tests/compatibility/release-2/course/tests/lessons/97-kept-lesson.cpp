#include "judge/judge.hpp"
#include "rules.hpp"
#include "task.hpp"

namespace structlings::judge {
namespace {

TEST_CASE("every value is doubled") {
  Random random(1);
  for (const int count : {1000, 1, 0}) {
    std::vector<int> values(count), expected(count);
    for (int i = 0; i < count; ++i) {
      values[i] = random.integer(-999, 999);
      expected[i] = 2 * values[i];
    }
    Trial trial(fmt::format("{} values", count));
    trial.expect_equal("result", trial.run([&] { return doubled(values); }), expected);
    if (count > 1) require_device_work(trial, sizeof(int) * count, sizeof(int) * count);
  }
}

}  // namespace
}  // namespace structlings::judge
