#include "roster/labels.hpp"

#include <fmt/core.h>

#include <regex>

namespace structlings::roster {

std::optional<Label> read_label(const std::string& name) {
  // "Jo Doe_17_assignsubmission_file", a folder; or with "_FILE" after that.
  static const std::regex moodle(R"((.*)_(\d+)_assignsubmission_[a-z]+_?(.*))");
  // "Homework 1_jdoe_attempt_2026-03-01-17-05-44_FILE", or ".txt" in place of "_FILE".
  static const std::regex blackboard(R"((.*_([^_]+))_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+)))");
  // "doejo_LATE_4711_90210_FILE": the user's id, and then the upload's. Text and links have none.
  static const std::regex canvas(
      R"((?:(LATE_)(?=anon_))?(.+?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html)))");
  std::smatch part;
  if (std::regex_match(name, part, moodle)) {
    return Label{.system = System::moodle,
                 .key = part[2],
                 .student = part[1],
                 .id = part[2],
                 .file = part[3]};
  }
  if (std::regex_match(name, part, blackboard)) {
    return Label{.system = System::blackboard,
                 .key = part[1],
                 .student = part[2],
                 .id = part[2],
                 .attempt = part[3],
                 .file = part[4],
                 .is_receipt = !part[4].matched};
  }
  if (!std::regex_match(name, part, canvas)) return std::nullopt;
  return Label{.system = System::canvas,
               .key = part[4],
               .student = part[2],
               .id = part[4],
               .attempt = fmt::format("{:0>24}", part.str(5)),
               .file = part.str(6) + part.str(7),
               .is_late = part[1].matched || part[3].matched};
}

void read_receipt(const std::string& text, Label& label) {
  // "Name: Jo Doe (jdoe)", in the language of the course.
  static const std::regex first_line(R"([^:]*: *(.+) \(([^()]+)\)\s*)");
  const std::string line = text.substr(0, std::min<std::size_t>(text.find('\n'), 300));
  std::smatch part;
  if (!std::regex_match(line, part, first_line)) return;
  label.student = part[1];
  label.id = part[2];
}

std::string without_resubmission_number(const std::string& file) {
  static const std::regex number(R"(-\d{1,2}(\.[A-Za-z0-9]+)$)");
  return std::regex_replace(file, number, "$1");
}

}  // namespace structlings::roster
