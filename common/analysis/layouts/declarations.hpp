#pragma once

// Other ways to declare a struct.

#include <fmt/core.h>

#include <optional>

#include "analysis/names/names.hpp"
#include "support/words.hpp"

namespace structlings::analysis {

using debuginfo::declaration_of;
using debuginfo::Member;
using debuginfo::Type;

inline std::string line_of(const Member& member) {
  return fmt::format("  {}{};\n", declaration_of(*member.type, member.name),
                     member.bits != 0 ? fmt::format(" : {}", member.bits) : "");
}

/// A struct with its members sorted by alignment, the strictest first.
struct Sorted {
  std::uint64_t size = 0;
  /// For each member by its old offset, how far it moves.
  std::map<std::uint64_t, std::int64_t> moves;
  std::string declaration;

  std::uint64_t place_of(std::uint64_t offset) const {
    return offset + std::prev(moves.upper_bound(offset))->second;
  }
};

/// Nothing unless that makes it smaller, and its members are free to move.
inline std::optional<Sorted> sorted_members(const Type& record, const Names& names) {
  if (record.is_from_library || record.members.empty() || record.members.front().offset != 0)
    return std::nullopt;
  std::multimap<std::uint64_t, const Member*, std::greater<>> order;
  for (const Member& member : record.members) {
    if (member.role != Member::Role::field || member.bits != 0 || member.name.empty())
      return std::nullopt;
    order.emplace(names.alignment_of(*member.type), &member);
  }
  const std::uint64_t alignment = names.alignment_of(record);
  Sorted sorted{.declaration = fmt::format(
                    "struct {}{} {{\n",
                    alignment > order.begin()->first ? fmt::format("alignas({}) ", alignment) : "",
                    record.name)};
  for (const auto& [needed, member] : order) {
    sorted.size = ptx::align_up(sorted.size, needed);
    sorted.moves[member->offset] = static_cast<std::int64_t>(sorted.size - member->offset);
    sorted.size += member->size;
    sorted.declaration += line_of(*member);
  }
  sorted.size = ptx::align_up(sorted.size, alignment);
  sorted.declaration += fmt::format("}};  // {}\n", counted(sorted.size, "byte"));
  return sorted.size < record.size ? std::optional(sorted) : std::nullopt;
}

inline std::string with_separate_arrays(const Type& record, bool is_shared) {
  std::string text =
      fmt::format("struct {}Arrays {{\n", record.name.substr(0, record.name.find('<')));
  for (const debuginfo::Leaf& leaf : leaves_of(record)) {
    const Type& type = *leaf.member->type;
    const std::string name = replaced(leaf.path, ".", "_");
    text += fmt::format("  {};\n", is_shared ? declaration_of(type, name + "[count]")
                                   : type.form == Type::Form::array
                                       ? declaration_of(type, "(*" + name + ')')
                                       : type.spelling() + "* " + name);
  }
  return text + "};\n";
}

inline std::string with_padding(const Type& record, std::uint64_t size) {
  std::string text = "struct " + record.name, members;
  std::uint64_t end = 0;
  for (const Member& member : record.members) {
    end = std::max(end, member.offset + member.size);
    if (member.role == Member::Role::base) {
      text += (contains(text, " : ") ? ", " : " : ") + member.type->name;
    } else if (member.role == Member::Role::field) {
      members += line_of(member);
    }
  }
  return fmt::format("{} {{\n{}  char padding[{}];\n}};  // {}\n", text, members, size - end,
                     counted(size, "byte"));
}

/// A shared array of two or more dimensions, with more elements in each row.
inline std::string with_longer_rows(const Type& array, const std::string& name, std::uint64_t row) {
  const std::string old = declaration_of(array, name);
  return fmt::format("__shared__ {}[{}];\n", old.substr(0, old.rfind('[')), row);
}

}  // namespace structlings::analysis
