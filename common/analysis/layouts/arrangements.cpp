#include "analysis/layouts/arrangements.hpp"

#include <fmt/core.h>

#include <set>

#include "analysis/layouts/nested_types.hpp"
#include "support/words.hpp"

namespace structlings::analysis {
namespace {

using debuginfo::innermost;
using debuginfo::Member;
using debuginfo::Type;
using report::Advice;
using Form = Type::Form;

std::string text_of(const Member& member) { return declaration_of(member, member.name) + ';'; }

std::string plain_name_of(const Type& record) {
  return record.name.substr(0, record.name.find('<'));
}

/// The struct with these members, and `padding` more bytes.
std::string struct_of(const Type& record, const std::vector<const Member*>& members,
                      std::uint64_t alignment, std::uint64_t size, std::uint64_t padding = 0) {
  const std::string own_name = record.spelling();
  NestedTypes nested([&](const Type& type) {
    return type.qualified_name.starts_with(own_name + "::") && !type.name.ends_with('>');
  });
  std::string fields, spare = "padding";
  for (const Member* member : members) {
    if (member->role == Member::Role::base) continue;
    nested.use(*member->type);
    fields += "  " + text_of(*member) + '\n';
  }
  // The new struct is no template.
  fields = replaced(nested.body(fields), own_name + '*', plain_name_of(record) + '*');
  while (std::ranges::count(members, spare, &Member::name) != 0) spare.insert(0, "more_");
  if (padding != 0) fields += fmt::format("  char {}[{}];\n", spare, padding);
  return fmt::format("struct {}{}{} {{\n{}}};  // {}\n",
                     alignment != 0 ? fmt::format("alignas({}) ", alignment) : "",
                     plain_name_of(record), NestedTypes::bases_of(record), fields,
                     counted(size, "byte"));
}

Arrangement in_both_spaces(Advice::Change change, std::string declaration,
                           const std::vector<Column>& columns) {
  return {change, std::move(declaration), columns, columns};
}

std::vector<Column> whole(const Type& element, std::uint64_t stride) {
  return {{.size = element.size, .unit = element.size, .stride = stride}};
}

/// The changes that keep a struct in one piece.
class Reshaper {
 public:
  Reshaper(const Type& record, const Names& names)
      : record_(record), names_(names), alignment_(names.alignment_of(record)) {
    std::uint64_t needed = 1;
    for (const Member& member : record.members) {
      const std::uint64_t own = names.alignment_of(*member.type);
      if (member.role == Member::Role::field && member.bits == 0)
        is_natural_ = is_natural_ && member.offset <= ptx::align_up(end_, own) && own <= alignment_;
      needed = std::max(needed, own);
      end_ = std::max(end_, member.offset + member.size);
      members_.push_back(&member);
    }
    declared_alignment_ = alignment_ > needed ? alignment_ : 0;
  }

  void add_to(std::vector<Arrangement>& all) const {
    // Otherwise it has attributes that we cannot see, and would not print.
    if (!is_natural_) return;
    if (alignment_ < 8 && record_.size > 2 && (record_.size <= 8 || record_.size % 16 != 0))
      add_aligned(record_.size <= 4 ? 4 : 8, all);
    if (alignment_ < 16 && record_.size > 8) add_aligned(16, all);
    add_sorted(all);
    add_padded(all);
  }

 private:
  void add_aligned(unsigned alignment, std::vector<Arrangement>& all) const {
    if (alignment <= alignment_) return;
    const std::uint64_t size = ptx::align_up(record_.size, alignment);
    all.push_back(in_both_spaces(Advice::align, struct_of(record_, members_, alignment, size),
                                 whole(record_, size)));
    all.back().vector_bytes = alignment;
  }

  /// By alignment, the strictest first, if that makes it smaller and its members are free to move.
  void add_sorted(std::vector<Arrangement>& all) const {
    for (const Member& member : record_.members) {
      if (member.role != Member::Role::field || member.bits != 0) return;
    }
    std::vector<const Member*> sorted = members_;
    std::ranges::stable_sort(sorted, std::greater<>(), [&](const Member* member) {
      return names_.alignment_of(*member->type);
    });
    std::vector<Column> columns;
    std::uint64_t size = 0;
    for (const Member* member : sorted) {
      columns.push_back({member->offset, member->size, member->size, size});
      size += member->size;
    }
    size = ptx::align_up(size, alignment_);
    if (size >= record_.size) return;
    for (Column& column : columns) column.stride = size;
    std::ranges::sort(columns, {}, &Column::offset);
    all.push_back(in_both_spaces(Advice::reorder,
                                 struct_of(record_, sorted, declared_alignment_, size), columns));
  }

  /// To an odd number of words, so that neighbours begin in different banks.
  void add_padded(std::vector<Arrangement>& all) const {
    const std::uint64_t word = std::max<std::uint64_t>(alignment_, 4);
    if (record_.size % (2 * word) != 0) return;
    const std::uint64_t size = record_.size + word;
    all.push_back(in_both_spaces(
        Advice::pad, struct_of(record_, members_, declared_alignment_, size, size - end_),
        whole(record_, size)));
  }

  const Type& record_;
  const Names& names_;
  std::vector<const Member*> members_;
  std::uint64_t alignment_;
  std::uint64_t declared_alignment_ = 0;
  std::uint64_t end_ = 0;
  bool is_natural_ = true;
};

/// What gets an array of its own.
struct Part {
  std::string path;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  const Type* type = nullptr;
  std::string bit_fields;  ///< Neighbouring ones stay together.
};

/// A library's struct stays whole, unless its members are meant to be used, as those of float3 are.
bool is_open(const Type& type) {
  return type.form == Form::record &&
         (!type.is_from_library || std::ranges::all_of(type.members, [](const Member& member) {
           return member.role == Member::Role::field && member.name.size() == 1;
         }));
}

void add_parts(const Type& record, const std::string& prefix, std::uint64_t start,
               std::vector<Part>& parts) {
  bool follows_bits = false;
  for (const Member& member : record.members) {
    const std::string path = prefix + member.name;
    const std::uint64_t offset = start + member.offset;
    const Type* type = member.type;
    if (member.bits != 0) {
      if (!follows_bits)
        parts.push_back({member.name.empty() ? path + "bits" : path, offset, 0, type});
      parts.back().size = offset + member.size - parts.back().offset;
      parts.back().bit_fields += text_of(member) + ' ';
    } else if (is_open(*type)) {
      add_parts(*type, member.name.empty() ? prefix : path + '.', offset, parts);
    } else if (member.size != 0) {
      // Such as std::array.
      if (type->members.size() == 1 && type->members[0].type->form == Form::array)
        type = type->members[0].type;
      parts.push_back({member.name.empty() ? path + "value" : path, offset, member.size, type});
    }
    follows_bits = member.bits != 0;
  }
}

/// "[4][2]"
std::string extents_of(const Type& array) {
  if (array.form != Form::array) return "";
  return fmt::format("[{}]{}", array.size / array.element->size, extents_of(*array.element));
}

/// One part's member in the struct of arrays.
std::string array_of(const Part& part, const std::string& name, bool is_shared, bool interleaves) {
  const Type& type = *part.type;
  const std::string length = fmt::format("[{}]", shared_length);
  if (!part.bit_fields.empty())
    return fmt::format("struct {{ {}}} {};", part.bit_fields,
                       is_shared ? name + length : '*' + name);
  const bool is_array = type.form == Form::array;
  if (is_shared) {
    const std::string extents = is_array && interleaves ? extents_of(type) : "";
    return declaration_of(extents.empty() ? type : innermost(type), name + extents + length) + ';';
  }
  if (!is_array || !interleaves) return declaration_of(type, '*' + name) + ';';
  return fmt::format(
      "{};  // {}[k * count + i] is {} of struct i", declaration_of(innermost(type), '*' + name),
      name,
      type.element->form == Form::array ? "element k, counted row by row," : part.path + "[k]");
}

Arrangement separate_arrays(const Type& record, const std::vector<Part>& parts, bool is_shared,
                            bool interleaves, const Names& names) {
  Arrangement made{Advice::separate_arrays};
  NestedTypes nested([&](const Type& type) {
    const Type* twin = names.on_host(type);
    return twin != nullptr && twin->is_private && !type.name.ends_with('>');
  });
  std::string arrays;
  std::set<std::string> taken;
  for (const Part& part : parts) {
    std::string name = replaced(part.path, ".", "_");
    while (!taken.insert(name).second) name += "_2";
    nested.use(*part.type);
    arrays += "  " + array_of(part, name, is_shared, interleaves) + '\n';
    const bool is_array = part.type->form == Form::array;
    const std::uint64_t unit = is_array && interleaves ? innermost(*part.type).size : part.size;
    (is_shared ? made.shared : made.global)
        .push_back({part.offset, part.size, unit, 0,
                    part.bit_fields.empty() ? unit : ptx::align_up(unit, part.type->size)});
  }
  made.declaration =
      fmt::format("struct {}Arrays {{\n{}}};\n", plain_name_of(record), nested.body(arrays));
  return made;
}

/// A struct of arrays cannot hold virtual functions, and the other declarations would lose them. An
/// array of no length marks a place, which another layout would not keep.
bool can_be_declared(const Type& record) {
  return !record.is_lambda && std::ranges::all_of(record.members, [](const Member& member) {
    return member.role != Member::Role::vtable &&
           (member.size != 0 || member.type->form != Form::array) &&
           can_be_declared(innermost(*member.type));
  });
}

}  // namespace

std::string padded_tile(const std::string& name, const Type& tile, std::uint64_t items) {
  const std::size_t dot = name.rfind('.');
  const std::string old = declaration_of(tile, name.substr(dot + 1));
  const std::string padded = fmt::format("{}[{}];", old.substr(0, old.rfind('[')), items);
  return dot == name.npos ? fmt::format("__shared__ {}\n", padded)
                          : fmt::format("{}  // a member of {}\n", padded, name.substr(0, dot));
}

std::vector<Arrangement> longer_rows(const std::string& name, const Type& tile, const Type& row) {
  std::vector<Arrangement> all;
  const std::uint64_t item = row.element->size;
  for (const std::uint64_t words : {1, 2}) {
    const std::uint64_t stride = row.size + words * std::max<std::uint64_t>(item, 4);
    all.push_back(
        {.declaration = padded_tile(name, tile, stride / item), .shared = whole(row, stride)});
  }
  return all;
}

[[gnu::cold]] std::vector<Arrangement> arrangements_of(const Type& element, const Names& names) {
  std::vector<Arrangement> all;
  if (element.is_from_library || element.name.empty() || !can_be_declared(element)) return all;
  std::vector<Part> parts;
  add_parts(element, "", 0, parts);
  if (parts.empty()) return all;
  std::ranges::stable_sort(parts, {}, &Part::offset);
  Reshaper(element, names).add_to(all);
  all.push_back({.shared = whole(element, element.size), .pads_rows = true});
  const bool has_arrays =
      std::ranges::any_of(parts, [](const Part& part) { return part.type->form == Form::array; });
  for (const bool is_shared : {false, true}) {
    if (parts.size() > 1) all.push_back(separate_arrays(element, parts, is_shared, false, names));
    if (has_arrays) all.push_back(separate_arrays(element, parts, is_shared, true, names));
  }
  return all;
}

}  // namespace structlings::analysis
