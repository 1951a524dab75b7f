#include "runner/commands/grade/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "render/terminal/text.hpp"
#include "support/json.hpp"

namespace structlings::runner {
namespace {

std::string csv_cell(std::string_view bytes) {
  std::string text = render::printable(bytes);
  // A spreadsheet would run it as a formula, quoted or not.
  const std::size_t first = text.find_first_not_of(' ');
  if (first != text.npos && text.find_first_of("=+-@") == first) text.insert(0, 1, '\'');
  if (text.find_first_of(",;\"") == text.npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string xml_counts(std::span<const Mark> marks) {
  const auto failures = std::count_if(marks.begin(), marks.end(), [](const Mark& mark) {
    return mark.result != Mark::Result::pass;
  });
  double seconds = 0;
  for (const Mark& mark : marks) seconds += mark.seconds;
  return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="0" time="{:.3f}")",
                     marks.size(), failures, seconds);
}

std::string xml_case(const Mark& mark) {
  const std::string reason = render::escaped(mark.reason);
  std::string body;
  if (mark.result != Mark::Result::pass) {
    // A missing file is no skipped test, which many autograders would count as a pass.
    body = fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)", name_of(mark.result),
                       reason);
  } else if (!reason.empty()) {
    body = fmt::format("<system-out>{}</system-out>", reason);
  }
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                     render::escaped(mark.student->title), render::escaped(mark.lesson),
                     mark.seconds, body);
}

/// Excel garbles accents without a byte-order mark, and scripts are simpler without one.
std::string for_a_spreadsheet(const std::string& text) {
  const bool ascii =
      std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
  return ascii ? text : "\xEF\xBB\xBF" + text;
}

}  // namespace

std::string to_csv(const Marks& marks) {
  std::string text = "student,lesson,result,reason\r\n";
  for (const Mark& mark : marks.rows) {
    text += fmt::format("{},{},{},{}\r\n", csv_cell(mark.student->title), csv_cell(mark.lesson),
                        name_of(mark.result), csv_cell(mark.reason));
  }
  return for_a_spreadsheet(text);
}

std::string to_gradebook(const Marks& marks, const Points& points) {
  const std::vector<std::span<const Mark>> students = marks.by_student();
  std::string text = "student,id,";
  for (const Mark& mark : students.front()) text += csv_cell(mark.lesson) + ',';
  text += "total\r\n";
  for (const std::span<const Mark> rows : students) {
    text += fmt::format("{},{},", csv_cell(rows[0].student->name), csv_cell(rows[0].student->id));
    double total = 0;
    for (const Mark& mark : rows) {
      total += points.earned(mark);
      text += as_points(points.earned(mark)) + ',';
    }
    text += as_points(total) + "\r\n";
  }
  return for_a_spreadsheet(text);
}

std::string to_gradescope(const Marks& marks, const Points& points) {
  Json tests = Json::array();
  double total = 0;
  for (const Mark& mark : marks.rows) {
    total += points.earned(mark);
    const bool has_choice = mark.reason.starts_with("ambiguous");
    tests.push_back(
        {{"name", mark.lesson},
         {"score", points.earned(mark)},
         {"max_score", points.most(mark.lesson)},
         {"status", mark.result == Mark::Result::pass ? "passed" : "failed"},
         {"output", mark.verdict_file.empty()
                        ? mark.reason
                        : (has_choice ? mark.reason + "\n\n" : "") + read_file(mark.verdict_file)},
         {"output_format", "text"}});
  }
  std::string unplaced;
  for (const std::string& why : marks.rows.front().student->unplaced)
    unplaced += "Not graded: " + render::printable(why) + '\n';
  const Json results{{"score", std::round(total * 1e4) / 1e4},
                     {"output", unplaced},
                     {"output_format", "text"},
                     {"tests", tests}};
  return json_text(results, 2) + '\n';
}

std::string to_junit(const Marks& marks) {
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"structlings\" {}>\n",
      xml_counts(marks.rows));
  for (const std::span<const Mark> rows : marks.by_student()) {
    text += fmt::format("  <testsuite name=\"{}\" {}>\n", render::escaped(rows[0].student->title),
                        xml_counts(rows));
    for (const Mark& mark : rows) text += xml_case(mark);
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

}  // namespace structlings::runner
