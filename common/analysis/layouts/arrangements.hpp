#pragma once

// The ways in which an array's elements could be laid out.

#include <string>
#include <vector>

#include "analysis/names/names.hpp"

namespace structlings::analysis {

/// Some bytes of every element, which stay together.
struct Column {
  std::uint64_t offset = 0;  ///< In the element as it is.
  std::uint64_t size = 0;
  /// Less than `size` in an interleaved array member. Each unit then has an array of its own.
  std::uint64_t unit = 0;
  std::uint64_t place = 0;  ///< Of the first element's bytes.
  std::uint64_t stride = 0;
};

struct Arrangement {
  report::Advice::Change change = report::Advice::pad;
  std::string declaration;
  /// By offset. In a space that has none, the elements stay as they are.
  std::vector<Column> global, shared;
  /// With `alignas`, the compiler can merge accesses up to this width.
  unsigned vector_bytes = 0;
  /// Each row of a shared array gets one more struct. The declaration is that of those arrays.
  bool pads_rows = false;
};

/// Each declaration compiles where the struct does. Library types have no other arrangements.
std::vector<Arrangement> arrangements_of(const debuginfo::Type& record, const Names& names);

/// For an array in shared memory, whose elements are its rows. The name may be "state.tile".
std::vector<Arrangement> longer_rows(const std::string& name, const debuginfo::Type& tile,
                                     const debuginfo::Type& row);
/// Its declaration, with this many items in a row.
std::string padded_tile(const std::string& name, const debuginfo::Type& tile, std::uint64_t items);

/// The declaration of separate arrays in shared memory has this for their length.
inline constexpr std::string_view shared_length = "$length";

}  // namespace structlings::analysis
