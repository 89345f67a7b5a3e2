#pragma once

#include <variant>

#include "server/store/backend.hpp"
#include "server/workers/guest_probe.hpp"
#include "server/workers/lane_worker.hpp"
#include "server/workers/webhooks/sender.hpp"

namespace weiqian::workers {

using Report = std::variant<Completion, core::ControlEvent>;
/// Queues a report for the loop, keeping their order. Called from any thread, the loop's own included.
using Post = std::function<void(Report)>;

struct PoolStatus {
  std::array<LaneStatus, names_of(core::Lane{}).size()> lanes;  // Indexed by core::Lane.
  store::BackendStatus backend;
  WebhookStatus webhooks;
};

/// All that the loop must not wait for: storage, password hashing and the bots' searches, on a thread for each lane.
class WorkerPool final : public core::Workers {
 public:
  /// Opens the backend, so it may throw core::StoreError.
  WorkerPool(const store::Options& storage, LaneLimits limits, const Post& post, const Timed& timed = {});
  /// Returns promptly, even while PostgreSQL is frozen. Jobs that have not begun are dropped, and nothing is posted
  /// after it returns.
  ~WorkerPool() override;

  /// For start-up, before any job. Blocks, and may throw core::StoreError. Empty for a member of a cluster.
  std::vector<core::StoredTable> reopen_tables();
  /// For start-up too.
  void send_webhooks(const WebhookOptions& options, const store::LogSink& log);
  /// So are these: a connection to the main database, and a thread that repeats `step` for as long as the pool lives.
  std::unique_ptr<store::Database> connect();
  void repeat(std::string name, std::function<Duration()> step, store::LogSink log);
  void submit(core::Lane lane, std::string_view owner, std::function<void(core::Stores&)> work,
              std::function<void(bool)> done) override;
  void set_limits(std::size_t lane_depth, std::size_t max_spool_bytes);
  /// These two are cheap, and safe from any thread.
  PoolStatus status() const;
  bool takes_guests() const { return probe_->passed() && backend_->status().database_up; }

 private:
  std::unique_ptr<store::Backend> backend_;
  std::vector<std::unique_ptr<store::SqlStore>> stores_;  // These two are indexed by core::Lane.
  std::deque<LaneWorker> lanes_;
  std::optional<GuestProbe> probe_;
  std::optional<WebhookSender> webhooks_;
  std::vector<store::PeriodicTask> repeated_;
};

}  // namespace weiqian::workers
