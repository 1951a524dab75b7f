// How scripts, CMake and the pages learn what the lessons are.

#include <fmt/core.h>

#include "course/json.hpp"
#include "course/listings.hpp"
#include "runner/command.hpp"

namespace structlings::runner {
namespace {

/// For readers with no JSON. They would lose an empty field, so that is "-".
void print_versions(const Lesson& lesson) {
  const auto field = [](std::string_view text) { return text.empty() ? "-" : text; };
  for (const course::Version& version : course::versions_of(lesson)) {
    const bool is_costly = version.failure && version.failure->outcome == Outcome::over_budget;
    say(fmt::format("{}\t{}\t{}\t{}\t{}", lesson.name, version.file.substr(lesson.root.size() + 1),
                    version.must_pass() ? "pass" : "fail", field(version.reason_to_spare_card()),
                    is_costly ? version.failure->detail : "-"));
  }
}

int print_catalogue(const Arguments& arguments) {
  const Catalogue catalogue(Paths::locate().course);
  const std::vector<Lesson> lessons = arguments.operand.empty()
                                          ? catalogue.lessons()
                                          : std::vector{catalogue.find(arguments.operand)};
  if (arguments.options.empty()) write_raw(course::to_json_text(lessons, catalogue.root()));
  int result = status::passed;
  for (const Lesson& lesson : lessons) {
    if (arguments.has("--versions")) print_versions(lesson);
    if (!arguments.has("--check")) continue;
    for (const std::string& flaw : course::flaws_of(lesson, catalogue)) {
      print(fmt::format("{}: {}", lesson.name, flaw));
      result = status::failed;
    }
  }
  return result;
}

int pages(const Arguments& arguments) {
  const Paths paths = Paths::locate();
  int result = status::passed;
  for (const auto& [path, text] : course::pages_with_listings(Catalogue(paths.course))) {
    if (read_file(path) == text) continue;
    if (arguments.has("--check")) {
      print(fmt::format("{} no longer agrees with the lessons. Run {} pages.", shown_path(path),
                        paths.command));
      result = status::failed;
    } else {
      write_file(path, text);
      print("wrote " + shown_path(path));
    }
  }
  return result;
}

const Registration catalogue_command("catalogue", print_catalogue);
const Registration pages_command("pages", pages);

}  // namespace
}  // namespace structlings::runner
