#pragma once

// Judges a class's files, several at a time, and each distinct file once.

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "roster/roster.hpp"
#include "runner/commands/grade/sandbox.hpp"

namespace structlings::runner {

using roster::Class;
using roster::Student;

struct Mark {
  enum class Result { pass, fail, missing };
  friend constexpr auto names_of(Result) { return spellings("pass", "fail", "missing"); }

  const Student* student = nullptr;
  std::string lesson;
  Result result = Result::missing;
  std::string reason;
  std::string cause;             ///< What it failed by, in words that are the same for all who did.
  bool is_nearly_right = false;  ///< Changed, and right, but over budget or leaking.
  bool is_unchanged = false;     ///< It is the starting file.
  bool is_ambiguous = false;  ///< Several files could be meant, and the reason says which counted.
  double seconds = 0;
  std::string essence;  ///< Empty for the starting file.
  /// Files with the whole verdict and its picture, if they were kept. A class's would fill memory.
  std::string verdict_file;
  std::string picture_file;

  bool passed() const { return result == Result::pass; }
};

/// A fingerprint of C++ text that comments and white space do not change.
std::string essence_of(std::string_view text);

struct Marks {
  std::vector<Mark> rows;  ///< By student, and then by lesson.
  std::size_t lessons = 0;
  std::size_t files = 0;
  std::size_t distinct_files = 0;

  /// Each student's rows.
  std::vector<std::span<const Mark>> by_student() const;
};

struct Marking {
  unsigned jobs = 1;
  const Sandbox* sandbox = nullptr;
  std::string verdicts;  ///< A folder in which to keep whole verdicts, if they are wanted.
};

/// Called on the calling thread, many times a second.
using OnJudged = std::function<void(std::size_t done, std::size_t total)>;

/// Nothing that a submission does makes this throw: an Error means that the machine is not ready.
Marks mark_class(const Paths& paths, const std::vector<Student>& students,
                 const std::vector<Lesson>& lessons, const Marking& marking,
                 const OnJudged& on_judged);

/// What each lesson is worth.
class Points {
 public:
  /// From "1-8=2,capstone=10,partial=0.25", which may be empty. Throws Error if that is wrong.
  Points(const std::string& list, const Catalogue& catalogue, const std::vector<Lesson>& assigned);

  double most(const std::string& lesson) const {
    return weights_.contains(lesson) ? weights_.at(lesson) : usual_;
  }
  double earned(const Mark& mark) const;
  double earned(std::span<const Mark> marks) const;

 private:
  std::map<std::string, double> weights_;
  double usual_ = 1;  ///< For a lesson that has no weight of its own.
  double partial_ = 0.5;
};

/// "1.5", with no noise of rounding.
std::string as_points(double points);

}  // namespace structlings::runner
