#pragma once

// Keeps a second server off a PostgreSQL database, as occupancy_check.hpp decides.

#include <atomic>
#include <filesystem>

#include "server/store/occupancy_check.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// Another server is using the database.
class DatabaseInUse : public core::StoreError {
 public:
  using core::StoreError::StoreError;
};

/// Drops the claim of a single server that has died, which takes some seconds to tell. Throws DatabaseInUse if it runs.
void await_end_of_single_server(Database& postgres);
/// The same, and for the leases of nodes too, which leaves their tables to the first server that starts.
void await_end_of_all_servers(Database& postgres, Duration lease);

/// A single server's claim on the database. It is a row with a heartbeat, and so needs no clocks that agree.
class SingleServerClaim {
 public:
  static constexpr Duration beat_period = OccupancyCheck::beat_period;

  /// The directory must be locked. Whoever holds that lock next inherits the claim, so a restart need not wait.
  explicit SingleServerClaim(const std::filesystem::path& data_directory);

  /// Throws DatabaseInUse. `lease` is that of a cluster's nodes.
  void take(Database& postgres, Duration lease) const;
  /// Takes it again if it has lapsed. Does nothing after release().
  void beat(Database& postgres, Duration lease) const;
  void release(Database& postgres);

 private:
  bool renew(Database& postgres) const;
  bool insert(Database& postgres) const;

  std::string id_;
  std::string place_;  // For the operator.
  std::atomic<bool> released_ = false;
};

}  // namespace weiqian::store
