#include "debuginfo/type.hpp"

#include <algorithm>

namespace structlings::debuginfo {
namespace {

bool is_empty_base(const Member& member) {
  return member.role == Member::Role::base && member.type->members.empty();
}

/// The only member that has any of these bytes, if it has them all.
const Member* holder_of(const Type& record, std::uint64_t offset, std::uint64_t size) {
  const std::vector<Member>& members = record.members;
  // A later member may lie in the padding at the end of a base, so the last one to begin counts.
  auto after = std::partition_point(members.begin(), members.end(), [&](const Member& member) {
    return member.offset < offset + size;
  });
  while (after != members.begin() && is_empty_base(after[-1])) --after;
  if (after == members.begin()) return nullptr;
  const Member& last = after[-1];
  if (last.bits != 0) {
    const bool shared = after - 1 != members.begin() && after[-2].offset + after[-2].size > offset;
    return !shared && last.offset + last.size > offset ? &last : nullptr;
  }
  return last.offset <= offset && offset + size <= last.offset + last.size ? &last : nullptr;
}

void add_leaves(const Type& record, const std::string& prefix, std::uint64_t offset,
                bool opens_views, std::vector<Leaf>& leaves) {
  for (const Member& member : record.members) {
    if (member.type->form == Type::Form::record && (opens_views || !member.type->is_view())) {
      add_leaves(*member.type, member.name.empty() ? prefix : prefix + member.name + '.',
                 offset + member.offset, opens_views, leaves);
    } else if (!member.name.empty() || member.type->form == Type::Form::overlay) {
      leaves.push_back({prefix + (member.name.empty() ? "(union)" : member.name),
                        offset + member.offset, &member});
    }
  }
}

}  // namespace

std::string Type::spelling() const {
  std::string extents;
  const Type* inner = this;
  for (; inner->form == Form::array; inner = inner->element) {
    const std::uint64_t count = inner->element->size != 0 ? inner->size / inner->element->size : 0;
    extents += '[' + (count != 0 ? std::to_string(count) : "") + ']';
  }
  return (inner->form == Form::pointer ? inner->element->spelling() + '*' : inner->name) + extents;
}

Place place_in(const Type& type, std::uint64_t offset, std::uint64_t size, bool indices) {
  Place place{.type = &type, .offset = offset};
  while (true) {
    const Type& outer = *place.type;
    if (outer.form == Type::Form::array) {
      const std::uint64_t stride = outer.element->size;
      if (stride == 0 || place.offset % stride + size > stride) return place;
      place.path += '[' + (indices ? std::to_string(place.offset / stride) : "") + ']';
      place.type = outer.element;
      place.offset %= stride;
      continue;
    }
    const Member* member =
        outer.form == Type::Form::record ? holder_of(outer, place.offset, size) : nullptr;
    if (member == nullptr) return place;
    if (!member->name.empty() && !(indices && outer.is_view() && member->offset == 0)) {
      place.path += '.' + member->name;
      place.member = member;
    }
    place.type = member->type;
    place.offset -= std::min(place.offset, member->offset);
  }
}

std::vector<Leaf> leaves_of(const Type& type, bool opens_views) {
  std::vector<Leaf> leaves;
  if (type.form == Type::Form::record) add_leaves(type, "", 0, opens_views, leaves);
  std::stable_sort(leaves.begin(), leaves.end(),
                   [](const Leaf& a, const Leaf& b) { return a.offset < b.offset; });
  return leaves;
}

const Type& innermost(const Type& type) {
  const Type* inner = &type;
  while (inner->form == Type::Form::array) inner = inner->element;
  return *inner;
}

std::string declaration_of(const Type& type, const std::string& name) {
  const std::string element = innermost(type).spelling();
  return element + (element.empty() ? "" : " ") + name + type.spelling().substr(element.size());
}

}  // namespace structlings::debuginfo
