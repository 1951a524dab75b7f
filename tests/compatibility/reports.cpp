#include "judge/catch.hpp"
#include "report/json.hpp"
#include "support/files.hpp"
#include "support/json.hpp"

namespace structlings {
namespace {

TEST_CASE("a report of an earlier release is read, and written again with every value") {
  for (const std::string name : {"release-1/fault", "release-1/over-budget", "release-2/fault",
                                 "release-2/over-budget", "release-2/sim", "release-2/layout"}) {
    const std::string text = read_file(FOLDER "/" + name + ".json");
    const Json then = Json::parse(text);
    const Json now = Json::parse(report::to_json_text(report::parse_report(text)));
    REQUIRE(!then.at("launches").empty());
    for (const char* part : {"version", "faults", "warnings", "unsupported", "crashes", "launches",
                             "operations", "calls", "peak_device_bytes", "omitted_faults",
                             "omitted_launches", "omitted_operations"}) {
      for (const Json& change : Json::diff(then.at(part), now.at(part))) {
        INFO(name << ", " << part << ": " << change);
        CHECK(change.at("op") == "add");
      }
    }
  }
}

TEST_CASE("text that is no report is refused") {
  const Json whole = Json::parse(read_file(FOLDER "/release-2/fault.json"));
  CHECK_NOTHROW(report::parse_report(whole.dump()));
  for (const auto& [place, value] : {std::pair<const char*, Json>{"", Json::object()},
                                     {"", Json::array()},
                                     {"/faults", "none"},
                                     {"/faults/0", 1},
                                     {"/faults/0/kind", "unheard-of"},
                                     {"/faults/0/line", "16"}}) {
    Json damaged = whole;
    damaged[Json::json_pointer(place)] = value;
    INFO(place << " is " << value);
    CHECK_THROWS(report::parse_report(damaged.dump()));
  }
}

}  // namespace
}  // namespace structlings
