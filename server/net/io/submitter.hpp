#pragma once

#include <memory>
#include <span>

#include "protocol/vocabulary.hpp"

namespace weiqian::net {

/// The ways to make many socket calls at once, cheapest first.
enum class Batching : std::uint8_t { io_uring, aio, off };

constexpr auto names_of(Batching /*tag*/) { return std::to_array<std::string_view>({"io_uring", "aio", "off"}); }

/// A send, or else a receive, on a socket that is set not to block.
struct SocketCall {
  int descriptor;
  std::string_view to_send;
  std::span<char> to_fill;

  bool sends() const { return to_fill.empty(); }
};

/// Takes many calls into the kernel together.
class Submitter {
 public:
  Submitter() = default;
  Submitter(const Submitter&) = delete;
  virtual ~Submitter() = default;

  /// Says that a socket will have many calls, which may make each cheaper. The socket then outlives its descriptor,
  /// until release() and on some kernels for a second more.
  virtual void retain(int /*descriptor*/) {}
  virtual void release(int /*descriptor*/) {}

  /// Makes the calls in order, and gives each its count of bytes or its negated errno. Returns how many it made: if
  /// that is not all of them, it must not be used again.
  virtual std::size_t submit(std::span<const SocketCall> calls, std::span<int> results) = 0;
};

/// Where the system lacks or forbids the means, these two make no calls.
std::unique_ptr<Submitter> io_uring_submitter(std::size_t most_calls);
/// Its sends raise SIGPIPE on a broken link, so the process must ignore that.
std::unique_ptr<Submitter> aio_submitter(std::size_t most_calls);

}  // namespace weiqian::net
