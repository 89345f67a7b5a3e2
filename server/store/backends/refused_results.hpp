#pragma once

#include <atomic>

#include "server/store/backends/forwarder.hpp"
#include "server/store/periodic_task.hpp"

namespace weiqian::store {

/// Keeps trying the results in the main database's own outbox, whichever server left them there.
class RefusedResults {
 public:
  RefusedResults(std::unique_ptr<Database> database, NodeId node, const Announce& announce, const LogSink& log);

  /// Safe from any thread.
  std::size_t count() const { return count_; }

 private:
  Duration step();

  std::unique_ptr<Database> database_;
  Forwarder forwarder_;
  std::atomic<std::size_t> count_ = 0;
  PeriodicTask task_;
};

}  // namespace weiqian::store
