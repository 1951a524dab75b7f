#include "report/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "report/json.hpp"
#include "support/environment.hpp"
#include "support/process.hpp"

namespace structlings::report {
namespace {

struct MessageHeader {
  Topic topic;
  std::uint64_t size;
};

constexpr std::uint64_t longest_message = 256 * mebibyte;

/// Looked up once, before the program can change its environment.
int channel() {
  static const int descriptor = [] {
    const std::string number = environment_value(channel_variable);
    return number.empty() ? -1 : std::atoi(number.c_str());
  }();
  return descriptor;
}

}  // namespace

bool has_channel() { return channel() >= 0; }

std::optional<Options> given_options() {
  // They stay in the socket, for a program that starts itself again.
  const ssize_t size = recv(channel(), nullptr, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT);
  if (size <= 0) return std::nullopt;
  std::string text(size, '\0');
  recv(channel(), text.data(), text.size(), MSG_PEEK);
  return parse_options(text);
}

void send(Topic topic, std::string_view text) {
  const MessageHeader header{topic, text.size()};
  const std::string message =
      std::string(reinterpret_cast<const char*>(&header), sizeof header).append(text);
  for (std::size_t sent = 0; sent < message.size(); sent += channel_packet_bytes) {
    const std::string_view packet = std::string_view(message).substr(sent, channel_packet_bytes);
    if (TEMP_FAILURE_RETRY(::send(channel(), packet.data(), packet.size(), MSG_NOSIGNAL)) < 0)
      return;
  }
}

void Inbox::receive(std::string_view bytes) {
  if (is_damaged_) return;
  pending_ += bytes;
  for (MessageHeader header{}; pending_.size() >= sizeof header;) {
    std::memcpy(&header, pending_.data(), sizeof header);
    is_damaged_ =
        static_cast<std::uint64_t>(header.topic) >= topic_count || header.size > longest_message;
    if (is_damaged_ || pending_.size() < sizeof header + header.size) return;
    latest_[header.topic] = pending_.substr(sizeof header, header.size);
    pending_.erase(0, sizeof header + header.size);
  }
}

}  // namespace structlings::report
