#include "server/net/io/socket.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <utility>
#include <vector>

namespace weiqian::net {
namespace {

constexpr std::size_t usual_send_buffer_bytes = 511;
constexpr std::size_t max_spare_send_buffers = 512;

/// A quiet connection holds no buffer, and a busy one borrows one that is still in the processor's cache.
thread_local std::vector<std::string> spare_send_buffers;

bool worth_another_try(int result) { return result == -EAGAIN || result == -EINTR; }

int result_of(ssize_t count) { return count < 0 ? -errno : static_cast<int>(count); }

}  // namespace

int send_now(int descriptor, std::string_view bytes) {
  return result_of(::send(descriptor, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

int receive_now(int descriptor, std::span<char> buffer) {
  return result_of(::recv(descriptor, buffer.data(), buffer.size(), MSG_DONTWAIT));
}

std::optional<std::size_t> bytes_received(int result) {
  if (result > 0) return static_cast<std::size_t>(result);
  if (worth_another_try(result)) return 0;
  return std::nullopt;
}

std::string& Socket::send_buffer() {
  if (send_buffer_.capacity() >= usual_send_buffer_bytes) return send_buffer_;
  if (!spare_send_buffers.empty()) {
    send_buffer_ = std::move(spare_send_buffers.back());
    spare_send_buffers.pop_back();
  }
  send_buffer_.reserve(usual_send_buffer_bytes);
  return send_buffer_;
}

bool Socket::sent(int result) {
  if (result < 0 && !worth_another_try(result)) return false;
  if (result > 0) send_buffer_.erase(0, static_cast<std::size_t>(result));
  if (send_buffer_.empty()) {
    std::string used = std::exchange(send_buffer_, {});
    if (used.capacity() == usual_send_buffer_bytes && spare_send_buffers.size() < max_spare_send_buffers) {
      spare_send_buffers.push_back(std::move(used));
    }
  }
  const bool blocked = !send_buffer_.empty();
  if (std::exchange(blocked_, blocked) != blocked) poller_.watch_writing(descriptor_, token_, blocked);
  return true;
}

void Socket::end_sending() { ::shutdown(descriptor_, SHUT_WR); }

void Socket::close() {
  if (descriptor_ < 0) return;
  // Closing does both of these by itself, but not while a Submitter retains the socket.
  poller_.remove(descriptor_);
  end_sending();
  ::close(std::exchange(descriptor_, -1));
}

}  // namespace weiqian::net
