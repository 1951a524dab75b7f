#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "support/words.hpp"

namespace structlings::course {

struct Bar {
  std::string label;     ///< As HTML.
  std::string speed_up;  ///< As a page quotes it: "4.0x".
};

/// An SVG file for a slide, with a logarithmic scale.
inline std::string draw_speed_ups(const std::vector<Bar>& bars) {
  constexpr double origin = 590, span = 510, row = 38;
  const auto decades = [](const Bar& bar) {
    return std::max(0.0, std::log10(std::stod(replaced(bar.speed_up, ",", ""))));
  };
  double most = 1;
  for (const Bar& bar : bars) most = std::max(most, decades(bar));
  const double bottom = row * static_cast<double>(bars.size());
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1200 {}\" font-size=\"25\" "
      "font-family=\"Liberation Sans, Arial, sans-serif\" fill=\"#1b2330\">\n",
      bottom + row);
  for (int decade = 0; decade <= most; ++decade) {
    svg += fmt::format(
        "<path d=\"M{0:.0f} 0V{1}\" stroke=\"#c9d1dc\"/>"
        "<text x=\"{0:.0f}\" y=\"{2}\" text-anchor=\"middle\" fill=\"#525d6e\">{3:.0f}x</text>\n",
        origin + span * decade / most, bottom, bottom + 28, std::pow(10, decade));
  }
  double top = 0;
  for (const Bar& bar : bars) {
    const double length = span * decades(bar) / most;
    svg += fmt::format(
        "<text y=\"{0}\">{1}</text><rect x=\"{2}\" y=\"{3}\" width=\"{4:.0f}\" height=\"28\" "
        "fill=\"#0b5cad\"/><text x=\"{5:.0f}\" y=\"{0}\" font-weight=\"bold\">{6}</text>\n",
        top + 28, bar.label, origin, top + 5, length, origin + length + 10, bar.speed_up);
    top += row;
  }
  return svg + "</svg>\n";
}

}  // namespace structlings::course
