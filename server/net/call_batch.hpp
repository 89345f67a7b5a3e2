#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct io_uring;

namespace weiqian::net {

/// Makes many sends and receives, none of which blocks, in one system call. Where the system has no io_uring, or
/// forbids it as container runtimes do, it makes them one by one.
class CallBatch {
 public:
  static constexpr std::size_t capacity = 64;

  explicit CallBatch(bool try_io_uring = true);

  bool uses_io_uring() const { return ring_ != nullptr; }

  /// The bytes must stay where they are until run() returns.
  void send(int descriptor, std::string_view bytes);
  void receive(int descriptor, std::span<char> buffer);

  /// For each call in order, its count of bytes or its negated errno. The result lasts until the next run.
  std::span<const int> run();

 private:
  struct Call {
    int descriptor;
    std::string_view to_send;
    std::span<char> to_fill;
  };
  struct CloseRing {
    void operator()(io_uring* ring) const;
  };

  /// Returns how many of the calls it made.
  std::size_t run_in_ring();

  std::unique_ptr<io_uring, CloseRing> ring_;
  std::vector<Call> calls_;
  std::vector<int> results_;
};

}  // namespace weiqian::net
