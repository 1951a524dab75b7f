#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "debuginfo/location.hpp"

namespace structlings::debuginfo {

struct Type;

struct Member {
  enum class Role { field, base, vtable, captured_this };

  std::string name;  ///< Empty for a base, and for an anonymous struct or union.
  Role role = Role::field;
  const Type* type = nullptr;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;  ///< Of a bit-field, the bytes that hold any of its bits.
  unsigned first_bit = 0;  ///< Of a bit-field, within its first byte.
  unsigned bits = 0;       ///< 0 unless it is a bit-field.
  Location location;
  std::string_view qualifiers;  ///< "const", "volatile", both, or empty.
};

/// A type as the compiler laid it out, with typedefs and qualifiers seen through.
struct Type {
  /// `opaque` is void, a function, or a type that could not be read.
  enum class Form { opaque, integer, floating, pointer, array, record, overlay };

  Form form = Form::opaque;
  std::string name;  ///< With no namespace. Empty for pointers and arrays: see `spelling`.
  std::uint64_t size = 0;
  /// A cubin does not record `alignas`, so there this is what the members need.
  std::uint64_t alignment = 1;
  const Type* element = nullptr;  ///< What a pointer leads to, or an array holds.
  std::vector<Member> members;    ///< By offset. `overlay` is a union.
  bool is_lambda = false;
  bool is_from_library = false;  ///< The toolkit's or the system's.
  /// It, or a class around it, is a private or protected member. A cubin does not record this.
  bool is_private = false;
  Location location;
  /// With its namespaces and classes, or empty if they are not known. A cubin records those of few
  /// structs, so the rest are filled in when the host's description of the type is found.
  mutable std::string qualified_name;
  std::string_view element_qualifiers;  ///< Of a pointer: as `Member::qualifiers`.
  bool is_reference = false;
  std::vector<const Type*> signature;  ///< Of a function: its result, and then its parameters.

  /// A template that hides one pointer and a count, and is used as if it were the pointer.
  bool is_view() const {
    return members.size() == 2 && name.ends_with('>') && members[0].name.ends_with('_') &&
           members[0].type->form == Form::pointer;
  }
  /// As C++ writes it: "const float*", "grid::Cell[4]". A type with no name is written out:
  /// "union { int whole; float real; }".
  std::string spelling() const;
  /// For messages and pictures, with no scopes or qualifiers: "float*", "Cell[4]".
  std::string brief_spelling() const;
  /// Whether it begins with a vtable pointer.
  bool is_polymorphic() const;
};

/// Where some bytes lie in a value.
struct Place {
  std::string path;  ///< From the value on: ".meshes[2].count". Empty for the value itself.
  const Type* type = nullptr;      ///< Of what the path names.
  const Member* member = nullptr;  ///< The last one on the path, if there is any.
  std::uint64_t offset = 0;        ///< Of the bytes, within what the path names.
};

/// The innermost member or element that holds all of these bytes. It never guesses: it stops at a
/// union, at padding, and at bit-fields that share the bytes. Without `indices` they read "[]",
/// and the pointer in a view is named too.
Place place_in(const Type& type, std::uint64_t offset, std::uint64_t size, bool indices = true);

/// A member that is no struct: a number, a pointer, an array or a union.
struct Leaf {
  std::string path;  ///< "position.x"
  std::uint64_t offset = 0;
  const Member* member = nullptr;
};

/// Those of a struct, its bases and its nested structs, by offset. Other types have none.
std::vector<Leaf> leaves_of(const Type& type, bool opens_views = true);

/// What an array holds, through all of its dimensions. Any other type is itself.
const Type& innermost(const Type& type);

/// Whether one of the class's bases, direct or not, is `base` and lies at this offset. The two may
/// come from different files.
bool has_base_at(const Type& derived, const Type& base, std::uint64_t offset);
/// The same, at any offset.
bool derives_from(const Type& derived, const Type& base);

/// "float weights[4]". The name may be a declarator: "*weights" gives "float (*weights)[4]".
std::string declaration_of(const Type& type, const std::string& name);
/// With the member's qualifiers and bits: "volatile unsigned int flags : 3".
std::string declaration_of(const Member& member, const std::string& name);

}  // namespace structlings::debuginfo
