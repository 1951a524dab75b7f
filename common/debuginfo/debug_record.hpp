#pragma once

#include <cstdint>
#include <string_view>

namespace structlings::debuginfo {

/// The section in which an object carries its -G build. It is not loaded, so NVIDIA's runtime never
/// sees it. The linker joins the objects' sections: each is a record, and then a fat binary.
inline constexpr std::string_view debug_section = ".structlings";

struct DebugRecord {
  std::uint64_t fat_binary = 0;  ///< Where the linker put the same object's optimised code.
  std::uint64_t size = 0;
  std::uint64_t calls_host = 0;  ///< 1 if nvcc warned that device code calls a host function.
};

}  // namespace structlings::debuginfo
