#include "render/pictures/members.hpp"

#include <cctype>

namespace structlings::render {
namespace {

constexpr double letter_width = 8.4, cell_margin = 14;
constexpr std::size_t most_structs = 2;

/// One field, or several that there is no room for.
struct MemberCell {
  std::size_t first = 0, end = 0;
  std::string label = "...";
  bool is_named = false;

  double width() const { return cell_margin + letter_width * static_cast<double>(label.size()); }
};

std::string label_of(const Field& field, const FieldLook& look) {
  if (field.is_hole()) return "hole";
  const std::string name = shortened(field.name, 18);
  return look.mark.empty() || look.mark == name ? name : fmt::format("{} ({})", name, look.mark);
}

}  // namespace

std::vector<Rect> draw_members(Canvas& canvas, Rect area, const Shape& shape,
                               const std::function<FieldLook(std::size_t)>& look_of) {
  const std::vector<Field>& fields = shape.fields;
  std::vector<MemberCell> cells;
  double needed = 0;
  // First all fields, then only those that matter, then ever fewer of them.
  for (std::size_t room = 24; cells.empty() || (needed > 1.15 * area.width && room > 0); --room) {
    cells.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const bool is_kept =
          kept < room && (room == 24 || look_of(i).matters || (room > 18 && i < room - 18));
      kept += is_kept ? 1 : 0;
      if (is_kept) cells.push_back({i, i, label_of(fields[i], look_of(i)), true});
      if (!is_kept && (cells.empty() || cells.back().is_named)) cells.push_back({i, i});
      cells.back().end = i + 1;
    }
    needed = 0;
    for (const MemberCell& each : cells) needed += each.width();
    if (cells.empty()) return {};
  }

  // What room is left goes by size, so that a double looks larger than a char.
  std::vector<Rect> areas(fields.size());
  const double spare = std::max(0.0, area.width - needed),
               scale = std::min(1.0, area.width / needed);
  double x = area.x, total = 0;
  for (const Field& field : fields) total += static_cast<double>(field.size);
  const bool is_to_scale =
      cells.size() == fields.size() &&
      std::all_of(cells.begin(), cells.end(), [&](const MemberCell& each) {
        return each.width() - cell_margin <=
               area.width * static_cast<double>(fields[each.first].size) / total;
      });
  for (const MemberCell& each : cells) {
    const Field& field = fields[each.first];
    double bytes = 0;
    for (std::size_t i = each.first; i < each.end; ++i)
      bytes += static_cast<double>(fields[i].size);
    const double share = bytes / std::max(total, 1.0);
    const Rect cell{x, area.y,
                    is_to_scale ? area.width * share : each.width() * scale + spare * share,
                    area.height};
    const bool is_plain = field.is_hole() || !each.is_named;
    const std::string style = is_plain ? "box" : look_of(each.first).style;
    canvas.rect(cell, style);
    canvas.rect(cell, "frame");
    const bool tall = area.height > 36;
    const std::string ink = style[0] == 'f' ? "k c" : is_plain ? "m c" : "c";
    canvas.text({cell.centre().x, tall ? area.y + 14 : cell.centre().y}, each.label, 15 * scale,
                ink + (look_of(each.first).matters && !is_plain ? " b" : ""));
    if (tall) {
      canvas.text({cell.centre().x, area.y + 32}, grouped(static_cast<std::uint64_t>(bytes)), 14,
                  ink);
    }
    std::fill(areas.begin() + std::ptrdiff_t(each.first), areas.begin() + std::ptrdiff_t(each.end),
              cell);
    x = cell.right();
  }
  return areas;
}

MemberKey::MemberKey(const Scene& scene, const Samples& samples) : scene_(scene) {
  for (const Sample* sample : samples) {
    for (const auto [lane, offset] : bytes_of(sample->request)) {
      const int buffer = sample->buffer_of(lane);
      const Identity identity = identity_at(buffer, offset);
      if (known_.contains(identity)) continue;
      if (identity.second < 0) {
        add(identity, identity.first);
        continue;
      }
      const Shape& shape = scene.episode.buffers[buffer].element;
      if (shape.fields[identity.second].is_hole()) continue;
      add(identity, shape.fields[identity.second].name);
      const auto is_same = [&](const Shape* other) { return other->name == shape.name; };
      if (shapes_.size() < most_structs && std::none_of(shapes_.begin(), shapes_.end(), is_same))
        shapes_.push_back(&shape);
    }
  }
}

void MemberKey::add(const Identity& identity, const std::string& name) {
  std::string letters = name.substr(name.find_last_of(".>") + 1);
  if (letters.size() > 2 && letters[letters.size() - 2] == '_')
    letters.insert(0, 1, letters.back());
  letters +=
      name.empty() ? 'a' : static_cast<char>(std::toupper(static_cast<unsigned char>(name.back())));
  letters += "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto letter = std::find_if(letters.begin(), letters.end(), [&](char each) {
    return std::isalnum(static_cast<unsigned char>(each)) != 0 &&
           std::none_of(entries_.begin(), entries_.end(),
                        [&](const KeyEntry& entry) { return entry.mark[0] == each; });
  });
  known_[identity] = static_cast<int>(entries_.size());
  entries_.push_back(
      {tint(entries_.size()), {letter != letters.end() ? *letter : '+'}, shortened(name, 40)});
}

MemberKey::Identity MemberKey::identity_at(int buffer, std::int64_t offset) const {
  if (buffer >= 0) {
    const Buffer& holder = scene_.episode.buffers.at(buffer);
    if (!holder.element.fields.empty() && offset >= static_cast<std::int64_t>(holder.begin)) {
      return {holder.element.name,
              holder.element.field_at((offset - holder.begin) % holder.element.size)};
    }
  }
  return {scene_.buffer_name(buffer), -1};
}

int MemberKey::entry_at(int buffer, std::int64_t offset) const {
  const Identity identity = identity_at(buffer, offset);
  if (identity.second >= 0 &&
      scene_.episode.buffers[buffer].element.fields[identity.second].is_hole())
    return hole;
  const auto found = known_.find(identity);
  return found != known_.end() ? found->second : unused;
}

bool MemberKey::is_boundary(int buffer, std::int64_t offset) const {
  if (buffer < 0) return false;
  const Buffer& holder = scene_.episode.buffers.at(buffer);
  return !holder.element.fields.empty() && (offset - holder.begin) % holder.element.size == 0;
}

double MemberKey::draw_structs(Canvas& canvas, double y) const {
  constexpr double x0 = 124, height = 44;
  for (const Shape* shape : shapes_) {
    canvas.text({x0 - 14, y + 13}, shortened(shape->name, 11), 16, "r b");
    canvas.text({x0 - 14, y + 32}, counted(shape->size, "byte"), 14, "r m");
    draw_members(canvas, {x0, y, Canvas::right - x0, height}, *shape, [&](std::size_t field) {
      const auto found = known_.find({shape->name, field});
      if (found == known_.end()) return FieldLook{"waste"};
      return FieldLook{entries_[found->second].style, entries_[found->second].mark, true};
    });
    y += height + 10;
  }
  return y + (shapes_.empty() ? 0 : 12);
}

std::vector<KeyEntry> MemberKey::key() const {
  constexpr std::size_t most_entries = 20, most_in_a_drawing = 6;
  std::vector<bool> is_drawn(entries_.size());
  for (const Shape* shape : shapes_) {
    const auto begin = known_.lower_bound({shape->name, 0});
    const auto end = known_.lower_bound({shape->name, static_cast<int>(shape->fields.size())});
    if (static_cast<std::size_t>(std::distance(begin, end)) > most_in_a_drawing) continue;
    for (auto at = begin; at != end; ++at) is_drawn[at->second] = true;
  }
  std::vector<KeyEntry> key;
  for (std::size_t i = 0; i < entries_.size() && key.size() < most_entries; ++i) {
    if (!is_drawn[i]) key.push_back(entries_[i]);
    if (!tells_apart()) key.back().mark.clear();
  }
  return key;
}

std::string MemberKey::letters() const {
  constexpr std::size_t most_letters = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(entries_.size(), most_letters); ++i)
    text += fmt::format("{}{} {}", i > 0 ? ", " : "", entries_[i].mark, entries_[i].meaning);
  return text + (entries_.size() > most_letters ? " and so on" : "");
}

}  // namespace structlings::render
