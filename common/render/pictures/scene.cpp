#include "render/pictures/scene.hpp"

#include <cctype>

namespace structlings::render {
namespace {

/// The report may have left out the end of a long list.
template <class T>
std::span<const T> part_of(const std::vector<T>& all, std::size_t first, std::size_t end) {
  end = std::min(end, all.size());
  first = std::min(first, end);
  return {all.data() + first, end - first};
}

/// What stands after `opening`, if it is a name that one of `closings` follows.
std::string name_after(std::string_view code, std::string_view opening, std::string_view closings) {
  const std::size_t at = code.find(opening);
  if (at == code.npos) return {};
  code.remove_prefix(at + opening.size());
  const std::string_view name = code.substr(0, code.find_first_of(closings));
  const bool plain = std::all_of(name.begin(), name.end(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
  });
  return plain && name.size() < code.size() ? std::string(name) : "";
}

}  // namespace

std::span<const Launch> Scene::launches() const {
  return part_of(report.launches, episode.first_launch, episode.end_launch);
}

std::span<const Operation> Scene::operations() const {
  return part_of(report.operations, episode.first_operation, episode.end_operation);
}

Samples Scene::trace(Space space, int launch) const {
  Samples found;
  for (const Sample& sample : episode.trace) {
    if (sample.request.space == space && (launch < 0 || sample.launch == launch)) {
      found.push_back(&sample);
    }
  }
  return found;
}

std::string Scene::code_at(Location line, int columns) const {
  return shortened(trimmed(file.line(line).value_or("")), columns);
}

std::string Scene::name_at(Location line) const {
  const std::string_view code = trimmed(file.line(line).value_or(""));
  if (const std::size_t call = code.find("cudaMalloc"); call != code.npos) {
    return name_after(code.substr(call), "&", ",");
  }
  if (const std::size_t type = code.find("DeviceBuffer<"); type != code.npos) {
    return name_after(code.substr(type), "> ", "({");
  }
  return {};
}

std::string Scene::target_of(const Sample& sample) const {
  const LaneByte first = bytes_of(sample.request).at(0);
  const int buffer = sample.buffer_of(first.lane);
  if (buffer < 0 || episode.buffers[buffer].element.fields.empty()) return buffer_name(buffer);
  const Buffer& holder = episode.buffers[buffer];
  const std::uint64_t offset = (first.offset - holder.begin) % holder.element.size;
  const Field& field = holder.element.fields[holder.element.field_at(offset)];
  const bool is_within =
      offset + sample.request.width <= field.offset + field.size && !field.is_hole();
  return buffer_name(buffer) + (is_within ? '.' + field.name : "");
}

std::string Scene::buffer_name(int buffer) const {
  if (buffer < 0) return "arguments";
  const Buffer& wanted = episode.buffers.at(buffer);
  const auto is_alone = [&](auto Buffer::*part) {
    return std::count_if(episode.buffers.begin(), episode.buffers.end(),
                         [&](const Buffer& each) { return each.*part == wanted.*part; }) == 1;
  };
  // One parameter may have led to several arrays in turn.
  if (!wanted.name.empty() && is_alone(&Buffer::name)) return wanted.name;
  const std::string name = is_alone(&Buffer::location) ? name_at(wanted.location) : "";
  return name.empty()
             ? fmt::format("{} {}", wanted.name.empty() ? "array" : wanted.name, buffer + 1)
             : name;
}

std::string Scene::kernel_of(const Sample& sample) const {
  const auto index = static_cast<std::size_t>(sample.launch);
  return index < report.launches.size() ? shortened(report.launches[index].kernel, 60) : "a kernel";
}

std::string Scene::warp_of(const Sample& sample) const {
  return fmt::format("Warp {} of block {} in {}", sample.request.warp,
                     grouped(sample.request.block), kernel_of(sample));
}

std::string Scene::input() const {
  return episode.input.empty() ? "" : fmt::format(" Input: {}.", episode.input);
}

}  // namespace structlings::render
