#pragma once

#include <mutex>

#include "server/store/sql/database.hpp"
#include "server/upkeep/health/node_report.hpp"
#include "server/upkeep/shared_options.hpp"

namespace weiqian::upkeep {

/// A member of a cluster that has been silent for this long is down.
inline constexpr Duration report_life = std::chrono::seconds(10);

/// The last word of each member of the cluster, or else of the single server.
std::vector<NodeReport> reports_of_installation(store::Database& database, bool clustered);
/// This machine's time, less the database's.
Duration clock_ahead_of(store::Database& database);
/// Fills in the memory and the disks.
void measure_host(NodeReport& report, const Options& options, const store::Options& storage);

/// Completes the loop's report with what only another thread may find out, and trades it for the other nodes'.
class Monitor {
 public:
  Monitor(const SharedOptions& options, store::Options storage) : options_(options), storage_(std::move(storage)) {}

  /// These three are quick, and safe from any thread.
  void update(NodeReport from_loop);
  NodeReport own() const;
  std::vector<NodeReport> others() const;

  /// These two block, and are for one thread.
  void measure();
  void exchange(store::Database& database);

 private:
  using Steady = std::chrono::steady_clock;

  const SharedOptions& options_;
  store::Options storage_;
  Steady::time_point next_exchange_;
  std::vector<Warning> warnings_stored_;

  mutable std::mutex mutex_;  // Guards the rest.
  std::optional<NodeReport> from_loop_;
  NodeReport host_;
  Duration clock_ahead_{};
  std::vector<NodeReport> others_;
  Steady::time_point others_read_at_;
};

}  // namespace weiqian::upkeep
