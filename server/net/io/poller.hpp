#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <span>

namespace weiqian::net {

/// Says which sockets can be read or written, for as long as they can.
///
/// Asio's own reactor is edge-triggered, so it must read each socket until that fails: two calls for every message.
/// This one is level-triggered. One read is enough, and a client that floods gets no more than its turn.
class Poller {
 public:
  struct Ready {
    std::uint64_t token = 0;
    bool readable = false;  // Or closed, or failed: reading tells which.
    bool writable = false;
  };

  /// Replies wait for the end of their batch, so this bounds the delay that batching adds.
  static constexpr int batch_size = 128;

  Poller();
  ~Poller();
  Poller(const Poller&) = delete;
  Poller& operator=(const Poller&) = delete;

  /// Readable while any socket is ready, so that another loop can wait on it.
  int descriptor() const { return descriptor_; }

  /// Watches for reading until remove(). False if the system has no room.
  [[nodiscard]] bool add(int socket, std::uint64_t token);
  void watch_writing(int socket, std::uint64_t token, bool on);
  void remove(int socket);

  /// The result lasts until the next call.
  std::span<const Ready> wait(std::chrono::milliseconds timeout);

 private:
  int descriptor_;
  std::array<Ready, batch_size> ready_;
};

}  // namespace weiqian::net
