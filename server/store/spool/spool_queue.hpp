#pragma once

#include <mutex>

#include "server/store/backends/forwarder.hpp"
#include "server/store/repositories/results/result_batch.hpp"

namespace weiqian::store {

/// The result batches that wait for PostgreSQL in the spool's table `outbox`. This object keeps their count, and is
/// safe from any thread; each caller brings its own connection to the spool.
class SpoolQueue {
 public:
  struct Size {
    std::size_t entries = 0;  // Without the rejected.
    std::size_t bytes = 0;    // With them.
    std::size_t rejected = 0;
  };

  /// Gives batches that were rejected another chance.
  SpoolQueue(Database& spool, std::size_t max_bytes, Announce announce, LogSink log);

  /// Adds the batches and commits the transaction.
  void add(Database& spool, Transaction& transaction, std::vector<ResultBatch> batches);

  /// These forward new batches, and rejected ones. They return whether there may be more. For one thread at a time.
  bool deliver(Database& spool, Database& postgres);
  bool retry(Database& spool, Database& postgres);

  Size size() const;
  void set_limit(std::size_t max_bytes);

 private:
  void check_full();

  std::size_t max_bytes_;
  Announce announce_;
  LogSink log_;
  Forwarder forwarder_;
  mutable std::mutex mutex_;
  Size size_;
  bool full_ = false;
};

}  // namespace weiqian::store
