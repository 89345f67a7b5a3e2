#include "server/net/io/poller.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace weiqian::net {

Poller::Poller() : descriptor_(epoll_create1(EPOLL_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot create an epoll set");
}

Poller::~Poller() { ::close(descriptor_); }

bool Poller::add(int socket, std::uint64_t token) {
  epoll_event event{.events = EPOLLIN, .data = {.u64 = token}};
  return epoll_ctl(descriptor_, EPOLL_CTL_ADD, socket, &event) == 0;
}

void Poller::watch_writing(int socket, std::uint64_t token, bool on) {
  epoll_event event{.events = EPOLLIN | (on ? EPOLLOUT : 0U), .data = {.u64 = token}};
  epoll_ctl(descriptor_, EPOLL_CTL_MOD, socket, &event);
}

void Poller::remove(int socket) { epoll_ctl(descriptor_, EPOLL_CTL_DEL, socket, nullptr); }

std::span<const Poller::Ready> Poller::wait(std::chrono::milliseconds timeout) {
  std::array<epoll_event, batch_size> events;
  const int found = epoll_wait(descriptor_, events.data(), batch_size, static_cast<int>(timeout.count()));
  const auto count = static_cast<std::size_t>(std::max(found, 0));
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t flags = events[index].events;
    ready_[index] = {events[index].data.u64, (flags & ~EPOLLOUT) != 0, (flags & EPOLLOUT) != 0};
  }
  return std::span(ready_).first(count);
}

}  // namespace weiqian::net
