#pragma once

#include <string>

#include "render/terminal/page.hpp"
#include "report/report.hpp"

namespace structlings::render {

inline constexpr int sector_bytes = 32;

struct LaneByte {
  std::size_t lane;
  std::int64_t offset;
};

/// Each byte that each lane asks for.
std::vector<LaneByte> bytes_of(const Request& request);

/// What one request costs, as a clause: "a warp fetches 20 sectors and asks for 20% of their
/// bytes".
std::string describe(const Request& request);

/// A few lines that show the request's sectors or banks. Other spaces have no picture.
void write_picture(Page& page, const Request& request);

}  // namespace structlings::render
