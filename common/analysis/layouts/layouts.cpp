#include "analysis/layouts/layouts.hpp"

#include <utility>

#include "support/words.hpp"

namespace structlings::analysis {
namespace {

using namespace engine;
using debuginfo::innermost;
using debuginfo::Type;
using Form = Type::Form;

constexpr std::size_t most_effect_entries = 1 << 16;

/// An array whose elements could be laid out otherwise.
struct Array {
  const Type* element = nullptr;
  std::uint64_t offset = 0;  ///< From the lead's beginning.
  std::uint64_t count = 0;
  /// In shared memory, the variable or member that has these elements in rows, if any.
  const Type* tile = nullptr;
  std::string tile_name;
};

bool has_rows(const Type& type) {
  return type.form == Form::array && type.element->form == Form::array && type.element->size > 0;
}

/// The innermost row of an array with several dimensions.
const Type& row_of(const Type& tile) { return has_rows(tile) ? row_of(*tile.element) : tile; }

/// The outermost array of structs that holds this byte, or in shared memory one of rows.
Array array_at(const TypedMemory::Lead& lead, const Region& region, std::uint64_t offset) {
  const Type* type = lead.type;
  std::string name = lead.root;
  std::uint64_t begin = 0, size = region.base + region.size - lead.begin();
  while (true) {
    const Type& element = innermost(*type);
    const Type* tile = region.space == Space::shared && has_rows(*type) ? type : nullptr;
    const bool is_struct = element.form == Form::record && element.size > 0;
    // A tile of float, float2 or the like cannot be split, but its rows can be padded.
    if (tile != nullptr && (!is_struct || element.is_from_library))
      return {&row_of(*tile), begin, size / row_of(*tile).size, tile, name};
    if (!is_struct) return {};
    if (size >= 2 * element.size) return {&element, begin, size / element.size, tile, name};
    const debuginfo::Member* holder = nullptr;
    for (const debuginfo::Member& member : element.members) {
      if (offset - begin - member.offset < member.size) holder = &member;
    }
    if (holder == nullptr) return {};
    begin += holder->offset;
    size = holder->size;
    type = holder->type;
    name += holder->name.empty() ? "" : '.' + holder->name;
  }
}

}  // namespace

[[gnu::cold]] void Layouts::discover(const Type& first) {
  std::vector<const Type*> pending{&first};
  while (!pending.empty()) {
    const Type& type = *pending.back();
    pending.pop_back();
    if (!known_.try_emplace(&type).second) continue;
    if (type.element != nullptr) pending.push_back(type.element);
    Record record{&type, {shape_of(type), names_.alignment_of(type)}};
    if (record.layout.shape.fields.empty()) continue;
    const std::vector<debuginfo::Leaf> leaves = leaves_of(type);
    auto leaf = leaves.begin();
    for (const report::Field& field : record.layout.shape.fields) {
      const Type* member = field.is_hole() ? nullptr : leaf++->member->type;
      record.inner.push_back(member != nullptr && member->form == Form::array ? member : nullptr);
      if (member != nullptr) pending.push_back(member);
    }
    // Each source file has its own description of a struct from a header.
    const auto twin = std::find_if(records_.begin(), records_.end(), [&](const Record& other) {
      const report::Shape &ours = record.layout.shape, &theirs = other.layout.shape;
      const std::string &scoped = type.qualified_name, &other_scoped = other.type->qualified_name;
      if (!scoped.empty() && !other_scoped.empty() && scoped != other_scoped) return false;
      return ours.name == theirs.name && ours.lies_like(theirs) &&
             std::equal(
                 ours.fields.begin(), ours.fields.end(), theirs.fields.begin(),
                 [](const auto& a, const auto& b) { return a.declaration == b.declaration; });
    });
    known_[&type] = twin != records_.end() ? &*twin : &records_.emplace_back(std::move(record));
  }
}

Layouts::Record* Layouts::record_of(const Type& type) {
  const auto found = known_.find(&innermost(type));
  return found != known_.end() ? found->second : nullptr;
}

void Layouts::on_launch(const Launch& launch) {
  routes_ = {};
  running_ = &launch;
  advisor_.begin_launch(launch);
  kernel_ = launch.kernel->name;
  const debuginfo::File file = launch.kernel->file();
  if (kernel_files_.try_emplace(kernel_, file).first->second != file)
    kernel_ += " (" + std::string(file.name()) + ')';
  const Effects::Mark start = effects_.end();
  const std::vector<TypedMemory::Lead>& leads = names_.for_counts().leads();
  for (const TypedMemory::Lead& lead : leads) {
    if (lead.is_pointer()) break;
    discover(*lead.type);
    Record* record = lead.argument > 0 ? record_of(*lead.type) : nullptr;
    if (record == nullptr) continue;
    // Reading an argument is no request, so it counts once for each thread.
    for (const ptx::Instruction& instruction : launch.kernel->entry->function.code) {
      if (instruction.op != ptx::Op::argument ||
          instruction.offset - lead.address >= lead.type->size) {
        continue;
      }
      charge(*record, instruction.offset - lead.address, instruction.width(),
             volume(launch.grid) * volume(launch.block), Access::load);
    }
  }
  effects_.apply({start, effects_.end()}, 0, 0);
  effects_.additions.resize(start.addition);
}

void Layouts::on_launch_end(const Launch& launch) {
  charge_objects();
  advisor_.end_launch(launch, kernel_);
  running_ = nullptr;
}

void Layouts::on_exit(bool) {
  if (running_ != nullptr) on_launch_end(*running_);
}

void Layouts::on_block(const Launch&, std::uint64_t) { advisor_.begin_block(); }

void Layouts::on_switch(unsigned from, unsigned to) { advisor_.switch_seats(from, to); }

void Layouts::charge(Record& record, std::uint64_t offset, std::uint64_t width, std::uint64_t times,
                     Access::Kind kind) {
  const report::Shape& shape = record.layout.shape;
  std::vector<report::FieldTraffic>& kernels = record.layout.kernels;
  auto traffic = std::find_if(kernels.begin(), kernels.end(),
                              [&](const auto& each) { return each.kernel == kernel_; });
  if (traffic == kernels.end()) {
    // Effects point to these counts, which stay where they are when their row moves.
    const std::vector<std::uint64_t> none(shape.fields.size());
    traffic = kernels.insert(traffic, {kernel_, none, none});
  }
  // A wide access may run on into the next element.
  for (offset %= shape.size; width > 0; offset = 0) {
    const std::uint64_t end = std::min(offset + width, shape.size);
    width -= end - offset;
    std::size_t i = shape.field_at(offset);
    while (i > 0 && shape.fields[i - 1].offset + shape.fields[i - 1].size > offset) --i;  // bits
    for (; i < shape.fields.size() && shape.fields[i].offset < end; ++i) {
      const report::Field& field = shape.fields[i];
      const std::uint64_t from = std::max(offset, field.offset);
      const std::uint64_t used = std::max(from, std::min(end, field.offset + field.size)) - from;
      if (kind != Access::store) effects_.add(traffic->loaded[i], used * times);
      if (kind != Access::load) effects_.add(traffic->stored[i], used * times);
      if (Record* inner = record.inner[i] != nullptr ? record_of(*record.inner[i]) : nullptr)
        charge(*inner, from - field.offset, used, times, kind);
    }
  }
}

void Layouts::charge_objects() {
  for (const Objects::Use& use : objects_.settle()) {
    if (!known_.contains(use.type)) discover(*use.type);
    Record* record = record_of(*use.type);
    if (record == nullptr) continue;
    const Effects::Mark start = effects_.end();
    charge(*record, use.offset, use.width, use.times, use.kind);
    effects_.apply({start, effects_.end()}, 0, 0);
    effects_.additions.resize(start.addition);
  }
}

const TypedMemory::Lead* Layouts::lead_at(const Region& region, Address address) {
  const TypedMemory& typed = names_.for_counts();
  if (const TypedMemory::Lead* lead = typed.lead_at(region, address)) return lead;
  const TypedMemory::Lead* pointer = typed.pointer_into(region);
  return pointer != nullptr && address >= pointer->begin() &&
                 indexed_.contains({region.base, pointer->type})
             ? pointer
             : nullptr;
}

/// An allocation that is not a whole number of structs may be one struct and other data. It is an
/// array with room to spare if the lanes of a request are whole structs apart.
bool Layouts::is_array(const Route& route, const ElementRequest& request) {
  const Allocation* target = route.lead->target;
  if (route.bytes > 1 || target == nullptr || route.element != route.lead->type) return true;
  const unsigned first = first_lane(request.lanes), last = std::bit_width(request.lanes) - 1;
  for (const unsigned lane : Lanes{request.lanes}) {
    if (request.offsets[lane] != request.offsets[first]) return false;
  }
  if (request.elements[first] == request.elements[last]) return false;
  // Pitched rows do not begin where the structs of one long array would.
  if (!contains(target->made_by.name, "Pitch") && !contains(target->made_by.name, "3D"))
    indexed_.emplace(target->base, route.element);
  return true;
}

void Layouts::replay_array(Route& route, Replay& replay, Address begin, std::uint64_t count) {
  route.replay = &replay;
  const std::uint64_t size = replay.element_size();
  route.array_begin = begin;
  route.count = count;
  route.array_bytes = count * size;
  if (route.region->space != Space::shared) route.lap_bytes = route.replay->lap() * size;
}

[[gnu::noinline]] void Layouts::find_route(Route& route, const Region& region, Address address) {
  const TypedMemory::Lead* lead = lead_at(region, address);
  route = {.region = &region, .from = address, .bytes = 1, .lead = lead};
  const Address end = region.base + region.size;
  const bool is_one_type = lead_at(region, end - 1) == lead;
  if (region.space == Space::global) {
    replay_array(route, advisor_.other_memory(), region.base,
                 (region.size + sector_size - 1) / sector_size);
  }
  route.has_objects = objects_.may_lie_in(region, lead);
  if (route.has_objects) return;
  if (lead == nullptr) {
    if (is_one_type) route.bytes = end - address;
    return;
  }
  if (!known_.contains(lead->type)) discover(*lead->type);  // It may be a derived class.
  route.record = record_of(*lead->type);
  if (route.record != nullptr) route.lap_bytes = 0;  // Further on, it has other members.
  route.record_begin = lead->begin() + (lead->argument > 0 ? region.base : 0);
  if (lead->argument > 0) return;

  const Array array = array_at(*lead, region, address - lead->begin());
  if (array.element != nullptr && region.space != Space::constant) {
    route.element = array.element;
    const Record* record = record_of(*array.element);
    Replay& replay =
        array.element->form == Form::array
            ? advisor_.replay_of_rows(region.symbol, array.tile_name, *array.tile, *array.element)
            : advisor_.replay_of_structs(record != nullptr ? *record->type : *array.element,
                                         *array.element);
    if (array.tile != nullptr && array.element->form == Form::record) {
      route.row = row_of(*array.tile).size / array.element->size;
      replay.add_tile(padded_tile(array.tile_name, *array.tile, route.row + 1));
    }
    replay_array(route, replay, lead->begin() + array.offset, array.count);
  }
  if (!is_one_type) return;
  if (array.element != nullptr) {
    route.from = lead->begin() + array.offset;
    route.bytes = array.count * array.element->size;
  } else if (route.record == nullptr) {
    route.from = lead->begin();
    route.bytes = end - route.from;
  }
}

[[gnu::always_inline]] inline Layouts::Route& Layouts::route_for(const Access& access,
                                                                 Access::Part part) {
  if (routes_reading_ != names_.reading()) [[unlikely]] {
    routes_reading_ = names_.reading();
    routes_ = {};
  }
  Route& route = routes_[reinterpret_cast<std::uintptr_t>(&access.step.instruction) /
                         sizeof(ptx::Instruction) % routes_.size()];
  const Address first = access.addresses[first_lane(part.lanes)];
  if (route.region != part.region || first - route.from >= route.bytes)
    find_route(route, *part.region, first);
  return route;
}

/// Requests that never repeat, as in a gather, must not fill the memory with their effects.
void Layouts::limit_effects() {
  if (effects_.additions.size() + effects_.visits.size() < most_effect_entries) return;
  effects_.additions.clear();
  effects_.visits.clear();
  known_effects_ = {};
  for (Route& route : routes_) route.pattern = 0;
}

void Layouts::on_request(const Access& access, const Tally::Cost& cost) {
  advisor_.add(access, cost);
  if (access.space == Space::local) return;
  if (access.parts.size() > 1) return add_parts(access, cost);
  Route& route = route_for(access, access.parts.front());
  if (route.replay == nullptr && access.space == Space::shared) advisor_.add_wavefronts(cost.cost);
  if (route.has_objects) return add_parts(access, cost);
  if (route.record == nullptr && route.replay == nullptr) return;

  const Pattern& pattern = *access.pattern;
  Address origin = access.origin + cost.shift;
  const std::uint64_t lowest = origin + pattern.begin - route.array_begin;
  const bool is_inside =
      lowest < route.array_bytes && origin + pattern.end - route.array_begin <= route.array_bytes;
  const std::uint64_t laps = route.lap_bytes != 0 && is_inside ? lowest / route.lap_bytes : 0;
  origin -= laps * route.lap_bytes;
  const auto instruction = reinterpret_cast<std::uintptr_t>(&access.step.instruction);
  const std::uint64_t sort = instruction << 8 | cost.width;
  if (route.pattern != pattern.id || route.origin != origin || route.sort != sort) {
    route.origin = origin;
    route.sort = sort;
    find_effect(access, cost, route, laps);
  }
  effects_.apply(route.effect, access.step.warp.index, laps);
}

[[gnu::noinline]] void Layouts::add_parts(const Access& access, const Tally::Cost& cost) {
  limit_effects();
  if (objects_.is_full()) charge_objects();
  for (const Access::Part part : access.parts) {
    const Route& route = route_for(access, part);
    if (route.has_objects) objects_.add(access, part, cost, route.lead);
    effects_.apply(effect_of(access, part, cost, route, 0), access.step.warp.index, 0);
  }
}

bool Layouts::is_table(const Access& access, const Route& route) const {
  const bool of_structs = route.element != nullptr;
  return advisor_.is_table(of_structs ? route.count : route.array_bytes / access.width, of_structs);
}

[[gnu::noinline]] void Layouts::find_effect(const Access& access, const Tally::Cost& cost,
                                            Route& route, std::uint64_t laps) {
  limit_effects();
  route.pattern = access.pattern->id;
  const auto kernel = reinterpret_cast<std::uintptr_t>(access.step.warp.launch->kernel);
  const auto type = route.lead != nullptr ? reinterpret_cast<std::uintptr_t>(route.lead->type) : 0;
  route.effect =
      known_effects_.of(*access.pattern,
                        {route.origin, route.sort, kernel << 1 | (is_table(access, route) ? 1 : 0),
                         type, route.record_begin},
                        [&] { return effect_of(access, access.parts.front(), cost, route, laps); });
}

[[gnu::noinline]] Effects::Effect Layouts::effect_of(const Access& access, Access::Part part,
                                                     const Tally::Cost& cost, const Route& route,
                                                     std::uint64_t laps) {
  const Effects::Mark start = effects_.end();
  for (Mask rest = route.record != nullptr ? part.lanes : 0; rest != 0;) {
    const auto size = static_cast<std::int64_t>(route.record->type->size);
    const auto offset_of = [&](Mask lanes) {
      const std::int64_t offset =
          access.addresses[first_lane(lanes)] + cost.shift - route.record_begin;
      return offset >= 0 ? offset % size : size - 1 - (-offset - 1) % size;
    };
    // Neighbouring lanes that are at the same place in their structs are charged together.
    const std::int64_t offset = offset_of(rest);
    unsigned lanes = 1;
    for (rest &= rest - 1; rest != 0 && offset_of(rest) == offset; rest &= rest - 1) ++lanes;
    charge(*route.record, offset, cost.width, lanes, access.kind);
  }
  if (route.replay == nullptr) return {start, effects_.end()};

  const Region& region = *part.region;
  const bool shared = region.space == Space::shared;
  ElementRequest made{.kind = access.kind,
                      .width = cost.width,
                      .is_shared = shared,
                      .begin = route.array_begin + (shared ? region.offset - region.base : 0),
                      .count = route.count,
                      .row = route.row,
                      .is_table = is_table(access, route),
                      .sectors = cost.cost,
                      .shared_bytes = access.step.warp.launch->shared_bytes()};
  const std::uint64_t size = route.replay->element_size();
  for (const unsigned lane : Lanes{part.lanes}) {
    const std::uint64_t offset = access.addresses[lane] + cost.shift - route.array_begin;
    made.elements[lane] = offset / size - laps * route.replay->lap();
    made.offsets[lane] = offset % size;
    if (made.elements[lane] < route.count) made.lanes |= lane_bit(lane);
  }
  if (made.lanes == 0) return {start, effects_.end()};
  if (Record* record = route.element != nullptr ? record_of(*route.element) : nullptr;
      record != nullptr && is_array(route, made) && route.count > record->layout.count) {
    record->layout.count = route.count;
    record->layout.allocated_at =
        route.lead->target != nullptr ? route.lead->target->made_by.location : Location();
  }
  if (!shared && route.element != nullptr) {
    made.neighbours =
        advisor_.neighbours_of(access.step, made.offsets[first_lane(made.lanes)], size);
  }
  route.replay->add(made, effects_);
  return {start, effects_.end()};
}

[[gnu::cold]] void Layouts::add_to(report::Sketch& sketch) {
  std::map<const Record*, Objects::Census> objects;
  for (const auto& [type, census] : objects_.census()) {
    Objects::Census& sum = objects[known_.contains(type) ? known_.at(type) : nullptr];
    sum = {sum.count + census.count, sum.count == 0 ? census.allocated_at : Location()};
  }
  std::multiset<std::string_view> names;
  for (const Record& record : records_) names.insert(record.layout.shape.name);
  for (const Record& record : records_) {
    if (record.type->is_from_library && record.layout.count == 0) continue;
    report::TypeLayout& layout = sketch.types.emplace_back(record.layout);
    if (const Objects::Census& census = objects[&record]; census.count > layout.count) {
      layout.count = census.count;
      layout.allocated_at = census.allocated_at;
    }
    if (layout.shape.name.empty()) {
      layout.shape.name = "(unnamed)";
    } else if (names.count(layout.shape.name) > 1) {
      layout.shape.name = record.type->spelling();
    }
    advisor_.rename(*record.type, layout.shape.name);
  }
  sketch.advice = advisor_.advice();
}

}  // namespace structlings::analysis
