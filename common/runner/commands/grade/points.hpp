#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/commands/grade/marking.hpp"

namespace structlings::runner {

/// What each lesson is worth.
class Points {
 public:
  /// From "1-8=2,capstone=10,partial=0.25", which may be empty. Throws Error if that is wrong.
  Points(const std::string& list, const Catalogue& catalogue, const std::vector<Lesson>& assigned);

  double most(const std::string& lesson) const { return weights_.at(lesson); }
  double earned(const Mark& mark) const;
  double earned(std::span<const Mark> marks) const;

 private:
  std::map<std::string, double> weights_;
  double partial_ = 0.5;
};

/// "1.5", with no noise of rounding.
std::string as_points(double points);

}  // namespace structlings::runner
