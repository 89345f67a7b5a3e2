#pragma once

#include <span>

#include "server/store/repositories/control_events.hpp"

namespace weiqian::store {

/// Stores the batches of an outbox where they belong, and only then removes them and has their players told. One that
/// is refused is marked `rejected`, and kept. Several nodes may do this at once. For one thread.
class Forwarder {
 public:
  /// What one call did.
  struct Progress {
    std::size_t delivered = 0;
    std::size_t bytes_delivered = 0;
    std::size_t rejected = 0;
    /// Whether another call is worth making at once.
    bool more = false;
  };

  static constexpr Duration retry_period = std::chrono::seconds(1);

  Forwarder(NodeId node, Announce announce, const LogSink& log)
      : node_(node), announce_(std::move(announce)), log_(log), reminders_(log) {}

  /// Takes the oldest batches that have not been tried. The two databases may be the same.
  Progress deliver_new(Database& outbox, Database& destination);
  /// Tries a few of the rejected ones again, going round them all from call to call.
  Progress retry_rejected(Database& outbox, Database& destination);

 private:
  struct Entry;
  static std::vector<Entry> read(Database& outbox, bool rejected, std::int64_t after, std::size_t limit);
  static void store(Database& outbox, Database& destination, std::span<Entry> entries);
  Progress settle(Database& outbox, const std::vector<Entry>& entries);

  NodeId node_;
  Announce announce_;
  LogSink log_;
  ThrottledLog reminders_;
  std::int64_t retried_up_to_ = 0;
};

}  // namespace weiqian::store
