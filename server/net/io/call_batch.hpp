#pragma once

#include <vector>

#include "server/net/io/submitter.hpp"

namespace weiqian::net {

/// Gathers sends and receives, none of which blocks, and makes them together where the system allows.
class CallBatch {
 public:
  static constexpr std::size_t capacity = 256;

  /// Takes the first way that works here, beginning with `wanted`.
  explicit CallBatch(Batching wanted);

  Batching batching() const { return batching_; }

  /// See Submitter::retain().
  void retain(int descriptor) {
    if (submitter_) submitter_->retain(descriptor);
  }
  void release(int descriptor) {
    if (submitter_) submitter_->release(descriptor);
  }

  /// The bytes must stay where they are until run() returns.
  void send(int descriptor, std::string_view bytes) { calls_.push_back({descriptor, bytes, {}}); }
  void receive(int descriptor, std::span<char> buffer) { calls_.push_back({descriptor, {}, buffer}); }

  /// For each call in order, its count of bytes or its negated errno. The result lasts until the next run.
  std::span<const int> run();

 private:
  /// Returns how many of the calls it made.
  std::size_t run_together();

  Batching batching_ = Batching::off;
  std::unique_ptr<Submitter> submitter_;
  std::vector<SocketCall> calls_;
  std::vector<int> results_;
};

}  // namespace weiqian::net
