#pragma once

#include <string>
#include <string_view>

#include "report/report.hpp"

namespace structlings::report {

struct Options;
struct Sketch;

std::string to_json_text(const Options& options);
std::string to_json_text(const Sketch& sketch);
std::string to_json_text(const Report& report);
std::string to_json_text(const Judgement& judgement);

/// These throw a std::exception on text that `to_json_text` did not write.
Options parse_options(std::string_view text);
Report parse_report(std::string_view text);
Judgement parse_judgement(std::string_view text);
Sketch parse_sketch(std::string_view text);

}  // namespace structlings::report
