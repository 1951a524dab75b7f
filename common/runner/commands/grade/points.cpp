#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "runner/commands/grade/marking.hpp"
#include "support/error.hpp"
#include "support/words.hpp"

namespace structlings::runner {

Points::Points(const std::string& list, const Catalogue& catalogue,
               const std::vector<Lesson>& assigned) {
  if (list.empty()) return;
  bool has_usual = false;
  for (const std::string_view item : split(list, ",")) {
    const std::vector<std::string_view> sides = split(item, "=");
    const std::string what(trimmed(sides[0])), number(trimmed(sides.back()));
    char* end = nullptr;
    const double value = std::strtod(number.c_str(), &end);
    if (sides.size() > 2 || what.empty() || number.empty() || *end != '\0' || !(value >= 0) ||
        value > 1e6 || (sides.size() == 1 && std::exchange(has_usual, true))) {
      throw Error(fmt::format(
          "--points takes items such as 1-8=2,21=10, and one bare number for the other lessons; "
          "not \"{}\"",
          item));
    }
    if (sides.size() == 1) {
      usual_ = value;
    } else if (what == "partial") {
      if (value > 1) throw Error("partial in --points is a share, from 0 to 1");
      partial_ = value;
    } else {
      for (const Lesson& lesson : catalogue.choose(what)) {
        if (std::ranges::count(assigned, lesson.name, &Lesson::name) == 0)
          throw Error(fmt::format("--points names {}, and --lessons does not", lesson.name));
        weights_[lesson.name] = value;
      }
    }
  }
}

double Points::earned(const Mark& mark) const {
  const double share = mark.passed() ? 1 : mark.is_nearly_right ? partial_ : 0;
  return std::round(most(mark.lesson) * share * 1e4) / 1e4;
}

double Points::earned(std::span<const Mark> marks) const {
  double total = 0;
  for (const Mark& mark : marks) total += earned(mark);
  return std::round(total * 1e4) / 1e4;
}

std::string as_points(double points) { return fmt::format("{:.11g}", points); }

}  // namespace structlings::runner
