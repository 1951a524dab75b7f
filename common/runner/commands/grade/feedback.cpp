#include <fmt/core.h>

#include <set>

#include "render/pictures/canvas.hpp"
#include "render/terminal/text.hpp"
#include "runner/commands/grade/tables.hpp"
#include "support/spelling.hpp"
#include "support/words.hpp"

namespace structlings::runner {
namespace {

using render::escaped;

constexpr std::string_view feedback_style = R"(
:root { color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid #8888; }
td, th { padding: 0.2rem 1.5rem 0.2rem 0; text-align: left; }
pre { padding: 1rem; overflow-x: auto; background: #8882; font-size: 0.85rem; }
figure { margin: 0; }
figure svg { width: 100%; height: auto; })";

std::string_view result_in_words(const Mark& mark) {
  if (mark.result == Mark::Result::fail)
    return mark.is_nearly_right ? "partly passed" : "not passed";
  return mark.passed() ? "passed" : "missing";
}

/// A name that every system can store.
std::string file_stem(const Student& student) {
  const std::string name =
      render::printable(student.name + (student.id == student.name ? "" : '_' + student.id));
  std::string stem(render::fitting(name, 50).substr(0, 200));
  for (char& c : stem) {
    if (contains("/\\:*?\"<>|", {&c, 1})) c = '_';
  }
  return stem.starts_with('.') || stem.starts_with('-') ? '_' + stem : stem;
}

}  // namespace

std::string feedback_page(std::span<const Mark> marks, const Points& points) {
  const Student& student = *marks[0].student;
  std::string rows, sections;
  double most = 0;
  for (const Mark& mark : marks) {
    most += points.most(mark.lesson);
    rows +=
        fmt::format("<tr><td><a href=\"#{0}\">{0}</a></td><td>{1}</td><td>{2} of {3}</td></tr>\n",
                    escaped(mark.lesson), result_in_words(mark), as_points(points.earned(mark)),
                    as_points(points.most(mark.lesson)));
    sections +=
        fmt::format("<h2 id=\"{0}\">{0}: {1}</h2>\n", escaped(mark.lesson), result_in_words(mark));
    if (mark.verdict_file.empty() || mark.is_ambiguous) {
      sections += fmt::format("<p>{}.</p>\n", escaped(capitalised(mark.reason)));
    } else if (mark.is_unchanged) {
      sections += "<p>This is the starting file, unchanged.</p>\n";
    }
    if (mark.verdict_file.empty()) continue;
    const std::string verdict = read_file(mark.verdict_file);
    sections += "<pre>";
    for (const std::string_view line : split_lines(trimmed(verdict)))
      sections += escaped(line) + '\n';
    sections += "</pre>\n";
    if (!mark.picture_file.empty())
      sections += fmt::format("<figure>{}</figure>\n", read_file(mark.picture_file));
  }
  std::string unplaced;
  for (const std::string& why : student.unplaced)
    unplaced += fmt::format("<p>Not graded: {}.</p>\n", escaped(why));
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Feedback for {0}</title>
<style>{1}
{2}</style>
</head>
<body>
{3}
<h1>Feedback for {0}</h1>
<table>
<tr><th>Lesson</th><th>Result</th><th>Points</th></tr>
{4}<tr><th>Total</th><td></td><th>{5} of {6}</th></tr>
</table>
{7}{8}</body>
</html>
)",
                     escaped(student.name), feedback_style, render::figure_style(),
                     render::figure_patterns(), rows, as_points(points.earned(marks)),
                     as_points(most), unplaced, sections);
}

Format feedback_format() {
  return marked_format("a page from grade --feedback", "<!DOCTYPE html>",
                       "<tr><th>Lesson</th><th>Result</th><th>Points</th></tr>");
}

std::vector<Output> feedback_files(const std::string& folder,
                                   const std::vector<Student>& students) {
  std::vector<Output> files;
  std::set<std::string> taken;
  for (const Student& student : students) {
    const std::string stem = file_stem(student);
    std::string name = stem;
    for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}", stem, number);
    files.push_back({fmt::format("{}/{}.html", folder, name), feedback_format()});
  }
  return files;
}

}  // namespace structlings::runner
