// g++ describes C++. nvcc describes the C that it lowers C++ to, so a cubin's bases, vtable
// pointers and lambdas are known by the names that the lowering gives them.

#include "debuginfo/types.hpp"

#include <algorithm>
#include <utility>

#include "debuginfo/entry.hpp"
#include "debuginfo/names.hpp"
#include "debuginfo/type_names.hpp"
#include "support/files.hpp"

namespace structlings::debuginfo {
namespace {

using Form = Type::Form;

/// Only damaged input nests deeper.
constexpr int deepest_type = 256;

/// CUDA's small floating-point types are classes around their bits, but are used as numbers. A pair
/// counts as one number too, since splitting it would undo its purpose.
bool is_small_float(std::string_view name) {
  return name == "__half" || name == "__half2" || name == "__nv_bfloat16" ||
         name == "__nv_bfloat162" || name.starts_with("__nv_fp");
}

/// Nothing for a virtual base, whose place is only known at run time.
std::optional<std::uint64_t> offset_of(const Entry& member) {
  Dwarf_Attribute attribute;
  if (dwarf_attr(&member.die, DW_AT_data_member_location, &attribute) == nullptr) return 0;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(&attribute, &steps, &count) != 0 || count != 1 ||
      steps[0].atom != DW_OP_plus_uconst) {
    return std::nullopt;
  }
  return steps[0].number;
}

std::optional<std::uint64_t> address_of(const Entry& variable) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&variable.die, DW_AT_location, &attribute), &steps, &count) !=
          0 ||
      count != 1 || steps[0].atom != DW_OP_addr) {
    return std::nullopt;
  }
  return steps[0].number;
}

void place_bits(const Entry& entry, Member& member) {
  member.bits = entry.number(DW_AT_bit_size).value_or(0);
  if (member.bits == 0) return;
  // The older attribute counts from the top of the storage unit.
  const std::uint64_t unit_end =
      member.offset + entry.number(DW_AT_byte_size).value_or(member.size);
  const std::uint64_t bit =
      entry.number(DW_AT_data_bit_offset)
          .value_or(8 * unit_end - entry.number(DW_AT_bit_offset).value_or(0) - member.bits);
  member.offset = bit / 8;
  member.first_bit = bit % 8;
  member.size = (member.first_bit + member.bits + 7) / 8;
}

void name_member(const Entry& entry, const Type& record, Member& member) {
  const std::string_view name = entry.text(DW_AT_name);
  if (entry.tag() == DW_TAG_inheritance || name.starts_with("__b_") || name.starts_with("__v_")) {
    member.role = Member::Role::base;
    if (!name.empty() && member.type->qualified_name.empty() && !member.type->name.empty()) {
      const std::string base = written_name("_Z" + std::string(name.substr(4)));
      if (!base.starts_with("_Z")) member.type->qualified_name = base;
    }
  } else if (name == "__vptr" || name.starts_with("_vptr")) {
    member.role = Member::Role::vtable;
    member.name = "(vtable pointer)";
  } else if (record.is_lambda && (name.empty() || name == "__this")) {
    member.role = Member::Role::captured_this;
    member.name = "this";
  } else {
    member.name = record.is_lambda && name.starts_with("__") ? name.substr(2) : name;
  }
}

void name_type(const Entry& entry, Type& type) {
  const std::string_view recorded = entry.text(DW_AT_name);
  // "__SO__" marks a base, less the padding at its end.
  const std::string symbol = recorded.starts_with("__SO__") ? "_Z" + std::string(recorded.substr(6))
                                                            : std::string(recorded);
  const std::string whole = written_name(symbol);
  const std::string_view name = unqualified(whole);
  type.is_lambda = name.starts_with("<lambda") || name.starts_with("{lambda") ||
                   (name.starts_with("_Z") && name.find("Ul") != name.npos);
  for (const Entry& child : name.empty() ? entry.children() : std::vector<Entry>()) {
    type.is_lambda |=
        child.text(DW_AT_name).starts_with("operator()") && child.has(DW_AT_artificial);
  }
  // nvcc makes up "__C16" or "__E16" for a type that has no name.
  const bool is_made_up = name.size() > 3 && (name.starts_with("__C") || name.starts_with("__E")) &&
                          name.find_first_not_of("0123456789", 3) == name.npos;
  const bool is_unnamed = is_made_up || name.starts_with("{unnamed") || name.starts_with("_Z");
  type.name = type.is_lambda ? "lambda" : is_unnamed ? "" : name;
  // Inside a type that has no name, it has no qualified name either.
  if (symbol.starts_with("_Z") && !is_unnamed && whole.find('{') == whole.npos)
    type.qualified_name = whole;
}

/// Those of the type that a member has, or that a pointer leads to.
std::string_view qualifiers_of(const Entry& user) {
  bool is_const = false, is_volatile = false;
  std::optional<Entry> type = user.reference(DW_AT_type);
  for (int step = 0; type && step < deepest_type; type = type->reference(DW_AT_type), ++step) {
    const int tag = type->tag();
    if (tag != DW_TAG_const_type && tag != DW_TAG_volatile_type && tag != DW_TAG_typedef &&
        tag != DW_TAG_restrict_type && tag != DW_TAG_array_type)
      break;
    is_const |= tag == DW_TAG_const_type;
    is_volatile |= tag == DW_TAG_volatile_type;
  }
  if (is_const) return is_volatile ? "const volatile" : "const";
  return is_volatile ? "volatile" : "";
}

}  // namespace

Types::Types(const Binary& binary, const OwnFiles& own) : binary_(binary), own_(own) {}

/// Of the host's binary, most runs need only one function.
void Types::index_once() {
  if (std::exchange(is_indexed_, true)) return;
  for (const Entry& unit : units_of(binary_.dwarf())) index(unit, 0);
}

void Types::index(const Entry& scope, int depth) {
  if (depth > deepest_type) return;
  for (const Entry& entry : scope.children()) {
    const int tag = entry.tag();
    if (entry.has(DW_AT_declaration)) continue;
    if (tag == DW_TAG_subprogram ||
        (tag == DW_TAG_variable && (depth == 0 || entry.has(DW_AT_MIPS_linkage_name)))) {
      symbols_.emplace(portable_symbol(symbol_of(entry)), entry.offset());
    }
    if (tag == DW_TAG_formal_parameter && scope.tag() == DW_TAG_subprogram &&
        entry.text(DW_AT_name) == "this") {
      std::optional<Entry> owner = entry;
      for (int step = 0; owner && !is_record(owner->tag()) && step < deepest_type; ++step)
        owner = owner->reference(DW_AT_type);
      if (owner) methods_.emplace(owner->offset(), scope.offset());
    }
    index(entry, depth + 1);
  }
}

Entry Types::entry_at(std::uint64_t offset) const {
  Entry entry;
  dwarf_offdie(binary_.dwarf(), offset, &entry.die);
  return entry;
}

std::vector<Parameter> Types::parameters_of(std::string_view symbol) {
  index_once();
  const auto function = symbols_.find(portable_symbol(symbol));
  return function != symbols_.end() ? parameters_in(entry_at(function->second))
                                    : std::vector<Parameter>();
}

std::vector<Parameter> Types::parameters_at(std::uint64_t address) {
  const std::vector<Entry> scopes = scopes_at(binary_, address);
  return scopes.empty() ? std::vector<Parameter>() : parameters_in(scopes.front());
}

std::vector<Parameter> Types::parameters_in(const Entry& function) {
  std::vector<Parameter> parameters;
  for (const Entry& entry : function.children()) {
    if (entry.tag() != DW_TAG_formal_parameter) continue;
    parameters.push_back({std::string(entry.text(DW_AT_name)), whole_type_of(entry)});
  }
  return parameters;
}

std::vector<const Type*> Types::locals_of(std::string_view symbol) {
  index_once();
  const auto function = symbols_.find(portable_symbol(symbol));
  if (function == symbols_.end()) return {};
  std::vector<const Type*> types;
  for (std::vector<Entry> pending = entry_at(function->second).children(); !pending.empty();) {
    const Entry entry = pending.back();
    pending.pop_back();
    if (entry.tag() == DW_TAG_variable || entry.tag() == DW_TAG_formal_parameter) {
      types.push_back(whole_type_of(entry));
    } else {
      for (const Entry& child : entry.children()) pending.push_back(child);
    }
  }
  return types;
}

const Type* Types::variable(std::string_view symbol) {
  index_once();
  const auto found = symbols_.find(portable_symbol(symbol));
  return found != symbols_.end() ? whole_type_of(entry_at(found->second)) : nullptr;
}

const ClassesByName& Types::classes() {
  if (classes_) return *classes_;
  index_once();
  classes_.emplace();
  for (auto at = methods_.begin(); at != methods_.end(); at = methods_.upper_bound(at->first))
    classes_->emplace(class_by_methods(at->first), whole_type(entry_at(at->first)));
  return *classes_;
}

StaticVariable Types::static_at(std::uint64_t address) {
  // g++ defines the variables of all namespaces at the top of their unit.
  for (const Entry& unit : statics_.empty() ? units_of(binary_.dwarf()) : std::vector<Entry>()) {
    for (const Entry& entry : unit.children()) {
      if (const auto begin = entry.tag() == DW_TAG_variable ? address_of(entry) : std::nullopt)
        statics_[*begin] = entry.offset();
    }
  }
  const auto found = statics_.find(address);
  if (found == statics_.end()) return {};
  const Entry entry = entry_at(found->second);
  const std::string path = entry.file(DW_AT_decl_file);
  return {whole_type_of(entry), (is_file(path) ? real_path(path) : path) + ':' +
                                    std::to_string(entry.number(DW_AT_decl_line).value_or(0))};
}

const Type* Types::whole_type(const Entry& entry) {
  const Type* type = read(entry, 0);
  follow_pointers();
  return type;
}

const Type* Types::whole_type_of(const Entry& user) {
  const Type* type = type_of(user, 0);
  follow_pointers();
  return type;
}

void Types::follow_pointers() {
  while (!pointers_.empty()) {
    const auto [pointer, offset] = pointers_.back();
    pointers_.pop_back();
    pointer->element = type_of(entry_at(offset), 0);
  }
}

const Type* Types::type_of(const Entry& user, int depth) {
  const std::optional<Entry> entry = user.reference(DW_AT_type);
  return entry ? read(*entry, depth + 1) : &opaque_;
}

const Type* Types::read(const Entry& entry, int depth) {
  const auto [known, is_new] = read_.try_emplace(entry.offset(), &opaque_);
  if (!is_new || depth > deepest_type) return known->second;
  Type type{.name = std::string(entry.text(DW_AT_name)),
            .size = entry.number(DW_AT_byte_size).value_or(0)};
  const int tag = entry.tag();
  if (tag == DW_TAG_typedef || tag == DW_TAG_const_type || tag == DW_TAG_volatile_type ||
      tag == DW_TAG_restrict_type) {
    const Type* target = type_of(entry, depth);
    if (tag != DW_TAG_typedef || !target->name.empty() ||
        (target->members.empty() && target->form != Form::integer)) {
      return known->second = target;
    }
    type = *target;  // typedef struct { ... } Name;
    type.name = entry.text(DW_AT_name);
    qualify(entry, type);
  } else if (tag == DW_TAG_base_type || tag == DW_TAG_enumeration_type) {
    type.form = entry.number(DW_AT_encoding) == DW_ATE_float ? Form::floating : Form::integer;
    type.alignment = std::max<std::uint64_t>(type.size, 1);
    if (tag == DW_TAG_enumeration_type) {
      name_type(entry, type);
      qualify(entry, type);
    }
  } else if (tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
             tag == DW_TAG_rvalue_reference_type) {
    type = {.form = Form::pointer,
            .size = 8,
            .alignment = 8,
            .element = &opaque_,
            .element_qualifiers = qualifiers_of(entry),
            .is_reference = tag != DW_TAG_pointer_type};
  } else if (tag == DW_TAG_subroutine_type) {
    type.signature = {type_of(entry, depth)};
    for (const Entry& child : entry.children()) {
      if (child.tag() == DW_TAG_formal_parameter) type.signature.push_back(type_of(child, depth));
    }
  } else if (tag == DW_TAG_array_type) {
    type = read_array(entry, depth);
  } else if (is_record(tag) && is_small_float(type.name) && type.size != 0) {
    type.form = Form::floating;
    type.alignment = type.size;
    type.is_from_library = true;
  } else if (is_record(tag) && !entry.has(DW_AT_declaration)) {
    type.form = tag == DW_TAG_union_type ? Form::overlay : Form::record;
    type.location = declared_at(entry);
    type.is_from_library = is_library(entry.file(DW_AT_decl_file));
    name_type(entry, type);
    qualify(entry, type);
    read_members(entry, type, depth);
  } else if (is_record(tag)) {
    name_type(entry, type);
    qualify(entry, type);
  }
  type.alignment = entry.number(DW_AT_alignment).value_or(type.alignment);
  Type& added = types_.emplace_back(std::move(type));
  if (added.form == Form::pointer) pointers_.emplace_back(&added, entry.offset());
  return known->second = &added;
}

Type Types::read_array(const Entry& entry, int depth) {
  const std::vector<Entry> extents = entry.children();
  Type array = opaque_;
  const Type* element = type_of(entry, depth);
  for (auto extent = extents.rbegin(); extent != extents.rend(); ++extent) {
    if (extent != extents.rbegin()) element = &types_.emplace_back(array);
    const auto last = extent->number(DW_AT_upper_bound);
    const std::uint64_t count = extent->number(DW_AT_count).value_or(last ? *last + 1 : 0);
    array = {.form = Form::array,
             .size = count * element->size,
             .alignment = element->alignment,
             .element = element};
  }
  return array;
}

void Types::read_members(const Entry& entry, Type& record, int depth) {
  for (const Entry& child : entry.children()) {
    const bool is_data = child.tag() == DW_TAG_inheritance ||
                         (child.tag() == DW_TAG_member && !child.has(DW_AT_declaration));
    const std::optional<std::uint64_t> offset = is_data ? offset_of(child) : std::nullopt;
    if (!offset) continue;
    Member member{.type = type_of(child, depth), .offset = *offset, .location = declared_at(child)};
    member.size = member.type->size;
    member.qualifiers = qualifiers_of(child);
    name_member(child, record, member);
    place_bits(child, member);
    record.alignment =
        std::max(record.alignment, child.number(DW_AT_alignment).value_or(member.type->alignment));
    record.members.push_back(std::move(member));
  }
  std::stable_sort(record.members.begin(), record.members.end(),
                   [](const Member& a, const Member& b) { return a.offset < b.offset; });
  const auto is_packed = [](const Member& member) {
    return member.bits == 0 &&
           member.offset % std::max<std::uint64_t>(member.type->alignment, 1) != 0;
  };
  if (std::any_of(record.members.begin(), record.members.end(), is_packed)) record.alignment = 1;
}

/// g++ nests a type's entry in those of its scopes. nvcc does not, so in a cubin only the symbol
/// of a member function tells a class's scopes.
void Types::qualify(const Entry& entry, Type& type) {
  if (type.name.empty() || type.is_lambda || !type.qualified_name.empty()) return;
  if (binary_.is_cubin()) {
    type.qualified_name = class_by_methods(entry.offset());
    return;
  }
  const Scope scope = scope_of(entry);
  type.qualified_name = written_name(scope.names + type.name);
  type.is_private = scope.is_private;
}

std::string Types::class_by_methods(std::uint64_t offset) const {
  std::string name;
  const auto [first, last] = methods_.equal_range(offset);
  for (auto method = first; method != last && name.empty(); ++method)
    name = class_of(symbol_of(entry_at(method->second)));
  return name;
}

/// An entry has no link to its parent, so this comes down from the unit.
Types::Scope Types::scope_of(const Entry& entry) {
  const std::uint64_t wanted = entry.reference(DW_AT_specification).value_or(entry).offset();
  Scope found;
  Entry scope;
  dwarf_diecu(&entry.die, &scope.die, nullptr, nullptr);
  while (true) {
    const auto [children, is_new] = children_.try_emplace(scope.offset());
    std::vector<std::uint64_t>& offsets = children->second;
    for (const Entry& child : is_new ? scope.children() : std::vector<Entry>())
      offsets.push_back(child.offset());
    const auto after = std::upper_bound(offsets.begin(), offsets.end(), wanted);
    if (after == offsets.begin()) return found;
    const auto usual = scope.tag() == DW_TAG_class_type ? DW_ACCESS_private : DW_ACCESS_public;
    scope = entry_at(after[-1]);
    found.is_private |= scope.number(DW_AT_accessibility).value_or(usual) != DW_ACCESS_public;
    if (after[-1] == wanted) return found;
    const std::string name(scope.text(DW_AT_name));
    if (scope.tag() != DW_TAG_namespace && !is_record(scope.tag())) {
      found = {};
    } else if (!name.empty() && !scope.has(DW_AT_export_symbols)) {
      // A nested class that is defined outside of its owner lies at the outer level.
      if (scope.has(DW_AT_specification)) found = scope_of(scope);
      found.names += name + "::";
    }
  }
}

Location Types::declared_at(const Entry& entry) {
  const auto [file, is_new] = files_.try_emplace(entry.file(DW_AT_decl_file));
  if (is_new) file->second = own_.find(file->first);
  if (!file->second.known()) return {};
  return {file->second, static_cast<int>(entry.number(DW_AT_decl_line).value_or(0))};
}

std::string class_of(std::string_view symbol) {
  // The demangler ends with the parameters, and begins with the result only for a template.
  const std::string whole = demangled(symbol);
  std::size_t end = whole.rfind(')');
  if (end == whole.npos) return {};
  for (int depth = 1; depth > 0 && end > 0;) {
    --end;
    depth += whole[end] == ')' ? 1 : whole[end] == '(' ? -1 : 0;
  }
  std::string function = whole.substr(0, end);
  if (function.ends_with('>')) return {};
  if (const std::size_t at = function.rfind("::operator"); at != function.npos)
    function.resize(at + 2);
  function = written_name(function);
  const std::size_t scope = function.size() - unqualified(function).size();
  return function.substr(0, scope - std::min<std::size_t>(scope, 2));
}

void pair_types(const Type* ours, const Type* theirs,
                const std::function<bool(const Type&, const Type&)>& visit) {
  const auto stem = [](const Type& type) { return type.name.substr(0, type.name.find('<')); };
  const auto key = [&](const Member& member) {
    return member.name.empty() ? stem(*member.type) : member.name;
  };
  for (std::vector<std::pair<const Type*, const Type*>> pending{{ours, theirs}};
       !pending.empty();) {
    const auto [one, other] = pending.back();
    pending.pop_back();
    if (other == nullptr || stem(*one) != stem(*other) || one->is_lambda || !visit(*one, *other))
      continue;
    if (one->element != nullptr) pending.emplace_back(one->element, other->element);
    std::map<std::string, const Type*> members;
    for (const Member& member : other->members) members[key(member)] = member.type;
    for (const Member& member : one->members)
      pending.emplace_back(member.type, members[key(member)]);
  }
}

}  // namespace structlings::debuginfo
