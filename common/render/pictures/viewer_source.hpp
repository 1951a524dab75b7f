// The viewer's listing: the source, with each line's cost and the pictures that it leads to.

#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "render/terminal/findings.hpp"
#include "render/terminal/text.hpp"

namespace structlings::render {

inline constexpr std::size_t most_source_bytes = 600'000;
inline constexpr int most_line_columns = 300;

struct SourceLine {
  Counts counts;
  std::uint64_t calls = 0;
  std::string finding;
  std::vector<int> views;  ///< In the order of stepping.

  bool matters() const { return !views.empty() || !finding.empty() || calls > 0; }
};

using SourceLines = std::map<Location, SourceLine>;

inline std::string cost_of(const SourceLine& line) {
  const Counts& counts = line.counts;
  std::string text = line.finding;
  const auto add = [&](std::uint64_t amount, const std::string& words) {
    if (amount > 0) text += (text.empty() ? "" : "; ") + words;
  };
  const std::uint64_t sectors = counts.global_sectors();
  add(sectors, fmt::format("{}, {}% used", counted(sectors, "sector"),
                           100 * counts.global_bytes() / std::max<std::uint64_t>(32 * sectors, 1)));
  add(counts.shared_wavefronts(), counted(counts.shared_wavefronts(), "wavefront"));
  add(counts.shared_conflict_wavefronts,
      grouped(counts.shared_conflict_wavefronts) + " from conflicts");
  const std::uint64_t atomics = counts.global_atomic_requests + counts.shared_atomic_requests;
  add(atomics, counted(atomics, "atomic request"));
  add(counts.constant_addresses, counted(counts.constant_addresses, "constant address"));
  add(counts.local_bytes(), counted(counts.local_bytes(), "local byte"));
  add(line.calls, counted(line.calls, "call"));
  return text;
}

/// The lines that lie within `context` of one that matters, or of the top.
inline std::string rows(const Listing& file, const SourceLines& lines, std::size_t context) {
  const std::vector<std::string_view> code = split_lines(file.text);
  std::map<std::size_t, SourceLine> own;
  std::set<std::size_t> anchors{1};
  for (const auto& [location, line] : lines) {
    if (location.file.name() != file.name) continue;
    own[location.line] = line;
    if (line.matters()) anchors.insert(location.line);
  }
  std::string html;
  bool skipping = false;
  for (std::size_t number = 1; number <= code.size() && html.size() <= most_source_bytes;
       ++number) {
    const auto anchor = anchors.lower_bound(number - std::min(number, context));
    if (anchor == anchors.end() || *anchor > number + context) {
      if (!std::exchange(skipping, true)) html += "<div class=\"gap\">lines left out</div>\n";
      continue;
    }
    skipping = false;
    const SourceLine& line = own[number];
    const std::string cost = cost_of(line);
    const std::string cells = fmt::format(
        "<i>{}</i><code>{}</code>{}", number,
        escaped(shortened(code[number - 1], most_line_columns)),
        cost.empty() ? ""
                     : fmt::format("<span{}>{}</span>",
                                   line.finding.empty() ? "" : " class=\"found\"", escaped(cost)));
    std::string views;
    for (const int view : line.views) views += fmt::format("{}{}", views.empty() ? "" : " ", view);
    html += views.empty()
                ? fmt::format("<div>{}</div>\n", cells)
                : fmt::format(
                      "<button type=\"button\" data-line=\"{}\" data-views=\"{}\">{}</button>\n",
                      number, views, cells);
  }
  return html;
}

inline std::string file_html(const Listing& file, const SourceLines& lines, std::size_t room) {
  std::string html = rows(file, lines, file.text.size());
  for (const std::size_t context : {3, 0}) {
    if (html.size() > room) html = rows(file, lines, context);
  }
  if (html.size() <= room) return html;
  html.erase(html.rfind('\n', room) + 1);
  return html + "<div class=\"gap\">the rest is left out</div>\n";
}

/// A row for each line. Of a long file, only the lines that matter and their neighbours.
inline std::string source_html(const Listing& file, const SourceLines& lines) {
  if (file.others == nullptr) return file_html(file, lines, most_source_bytes);
  const std::size_t room = most_source_bytes / (1 + file.others->size());
  std::string html = file_html(file, lines, room);
  for (const auto& [name, text] : *file.others)
    html += fmt::format("<h2>{}</h2>\n{}", escaped(name), file_html({name, text}, lines, room));
  return html;
}

}  // namespace structlings::render
