#pragma once

#include <memory>

#include "server/core/storage/control_event.hpp"
#include "server/store/options.hpp"

namespace weiqian::store {

class Database;
class SqlStore;

struct BackendStatus {
  std::size_t spool_entries = 0;  // Waiting for PostgreSQL.
  std::size_t spool_bytes = 0;
  std::size_t spool_rejected = 0;  // Refused by either database, and kept.
  bool database_up = true;
};

/// SQLite, PostgreSQL behind a spool, or PostgreSQL in a cluster: its files or connections, and its background threads.
class Backend {
 public:
  virtual ~Backend() = default;

  /// For one thread. Connects only when first used.
  virtual std::unique_ptr<SqlStore> make_store(core::Lane lane) = 0;
  /// The same for the main database itself, for work that nobody is waiting on.
  virtual std::unique_ptr<Database> connect() = 0;
  virtual BackendStatus status() const { return {}; }
  virtual void set_max_spool_bytes(std::size_t /*bytes*/) {}
  /// Ends any call that waits for PostgreSQL.
  virtual void interrupt() {}
};

/// Chooses by the options, locks the data directory and migrates. Throws core::StoreError, whose one line gives the
/// cause and the cure. `announce` is called from any thread.
std::unique_ptr<Backend> open_backend(const Options& options, const std::function<void(core::ControlEvent)>& announce);

}  // namespace weiqian::store
