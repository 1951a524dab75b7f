#pragma once

#include <string>

#include "runner/pipeline/attempt.hpp"
#include "support/output.hpp"

namespace structlings::runner {

/// The format of JSON objects that have all of these fields.
Format json_format(std::string_view name, const std::vector<std::string>& fields);
/// What all of the functions below write.
Format report_format();

/// What `sim --json` writes.
std::string to_json_text(const Simulation& simulation);
std::string to_json_text_with_layouts(const Simulation& simulation);

/// What `check --json` writes.
std::string to_json_text(const Verdict& verdict, const CardRun& card);

}  // namespace structlings::runner
