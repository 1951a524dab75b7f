#pragma once

#include <fmt/core.h>

#include <functional>
#include <set>
#include <string>

#include "debuginfo/type.hpp"
#include "support/words.hpp"

namespace structlings::analysis {

/// The types that a printed struct must define for itself: those that were nested in the struct
/// that it replaces, or those that it is not allowed to name.
class NestedTypes {
 public:
  using Type = debuginfo::Type;

  explicit NestedTypes(std::function<bool(const Type&)> must_define)
      : must_define_(std::move(must_define)) {}

  /// Notes that a member has this type.
  void use(const Type& type, bool through_pointer = false) {
    if (type.element != nullptr)
      return use(*type.element, through_pointer || type.form == Type::Form::pointer);
    for (const Type* part : type.signature) use(*part, true);
    // A library's template may have such a type as an argument.
    if (type.name.empty() || (type.is_from_library && !through_pointer)) use_members(type);
    if (type.name.empty() || !must_define_(type)) return;
    const std::string head =
        (type.form == Type::Form::overlay ? "  union " : "  struct ") + type.name;
    const bool is_enum = type.form == Type::Form::integer;
    const bool is_new = names_.emplace(type.qualified_name, type.name).second;
    if (through_pointer && !is_enum) {
      if (is_new) definitions_ += head + ";\n";
    } else if (!defined_.insert(type.qualified_name).second) {
      return;
    } else if (is_enum) {
      const Type integer{.form = type.form, .size = type.size};
      definitions_ += fmt::format("  enum {} : {} {{ /* the same values */ }};\n", type.name,
                                  integer.spelling());
    } else {
      use_members(type);
      Type unnamed = type;
      unnamed.name.clear();
      const std::string whole = unnamed.spelling();
      definitions_ += head + bases_of(type) + whole.substr(whole.find(' ')) + ";\n";
    }
  }

  /// The struct's body: the definitions, and then `members`, with these types' scopes left out.
  std::string body(const std::string& members) const {
    std::string text = definitions_ + members;
    for (const auto& [qualified, plain] : names_) text = replaced(text, qualified, plain);
    return text;
  }

  /// " : Base, Other", or empty.
  static std::string bases_of(const Type& record) {
    std::string bases;
    for (const debuginfo::Member& member : record.members) {
      if (member.role == debuginfo::Member::Role::base)
        bases += (bases.empty() ? " : " : ", ") + member.type->spelling();
    }
    return bases;
  }

 private:
  void use_members(const Type& record) {
    for (const debuginfo::Member& member : record.members) use(*member.type);
  }

  std::function<bool(const Type&)> must_define_;
  std::string definitions_;
  std::set<std::string> defined_;
  /// Each name comes before those of the types that it is nested in.
  std::set<std::pair<std::string, std::string>, std::greater<>> names_;
};

}  // namespace structlings::analysis
