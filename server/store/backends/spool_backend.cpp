#include "server/store/backends/backends.hpp"

#include <thread>

#include "server/store/backends/postgres_access.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/restoring.hpp"
#include "server/store/spool/spooling_store.hpp"
#include "server/store/transfer.hpp"

namespace weiqian::store {
namespace {

/// Longer would make larger and cheaper batches, but players wait this long for `recorded`.
constexpr Duration delivery_period{100};
constexpr Duration last_delivery_wait{500};
constexpr Duration parting_wait{250};

class SpoolBackend final : public Backend {
 public:
  SpoolBackend(const Options& options, const Announce& announce)
      : log_(options.log),
        lock_(options.data_directory),
        file_(open_sqlite(options.data_directory / spool_file)),
        spool_(*file_),
        claim_(options.data_directory),
        queue_(spool_, options.max_spool_bytes, announce, log_),
        access_(options, no_node),
        postgres_(access_.connection(5)) {
    const bool settled = spool_is_settled(spool_);
    try {
      access_.start(settled ? Duration() : options.database_wait, [&](Database& postgres) {
        meet(postgres, options.lease);
        take_tables_into_spool(spool_, postgres, log_);
        announce_banned_seats(spool_, postgres, announce);
      });
    } catch (const Transient& error) {
      if (!spool_is_settled(spool_)) throw;
      access_.link().mark_away(std::string("starting from the spool alone: ") + error.what());
    }
    access_.listen(announce, [this, options, announce](Database& postgres) {
      unless_ousted(options, [&] { meet(postgres, options.lease); });
      SqliteDatabase spool(*file_);
      announce_banned_seats(spool, postgres, announce);
    });
    start_heartbeat(options);
    access_.start_housekeeping();
    const auto forward = [this, announce] {
      tables_.look(spool_, no_node, announce);
      return access_.up() && forward_some() ? Duration() : delivery_period;
    };
    forwarder_.emplace("forwarder", forward, log_);
  }

  std::unique_ptr<SqlStore> make_store(core::Lane /*lane*/) override {
    return std::make_unique<SpoolingStore>(access_.connection(1), *file_, queue_, log_);
  }
  std::unique_ptr<Database> connect() override { return access_.connection(5); }

  BackendStatus status() const override {
    const SpoolQueue::Size size = queue_.size();
    return {size.entries, size.bytes, size.rejected + access_.refused_results(), access_.up()};
  }

  void set_max_spool_bytes(std::size_t bytes) override { queue_.set_limit(bytes); }

  /// The last results would be safe in the spool, but nobody would see them until the next start.
  void interrupt() override {
    const auto deadline = std::chrono::steady_clock::now() + last_delivery_wait;
    while (access_.up() && queue_.size().entries > 0 && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    if (access_.up()) leave();
    access_.link().close();
    const SpoolQueue::Size left = queue_.size();
    if (left.entries + left.rejected == 0) return;
    log_({.level = Level::warning,
          .message = "spool.db in the data directory holds the only copy of " +
                     std::to_string(left.entries + left.rejected) +
                     " results; keep it, and the next start hands them to PostgreSQL"});
  }

 private:
  /// Returns whether there may be more.
  bool forward_some() {
    const bool more = queue_.deliver(spool_, *postgres_);
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_retry_ && !queue_.retry(spool_, *postgres_)) next_retry_ = now + Forwarder::retry_period;
    return more;
  }

  /// Each time that PostgreSQL is found, before anything else uses it.
  void meet(Database& postgres, Duration lease) {
    SqliteDatabase spool(*file_);
    pair_spool(spool, postgres);
    check_spool_against(postgres, access_.host(), spool, meeting_, log_);
    claim_.take(postgres, lease);
    meeting_ = Meeting::again;
  }

  /// Playing on from the spool would give players a second seat.
  static void unless_ousted(const Options& options, const std::function<void()>& step) try {
    step();
  } catch (const DatabaseInUse& error) {
    options.give_up(error.what());
    throw Unreachable(error.what());
  }

  void start_heartbeat(const Options& options) {
    const auto beat = [this, options, postgres = std::shared_ptr(access_.connection(1)),
                       spool = std::make_shared<SqliteDatabase>(*file_)] {
      unless_ousted(options, [&] { claim_.beat(*postgres, options.lease); });
      note_progress_of(*postgres, *spool);
      forward_audit_entries(*spool, *postgres);
      return SingleServerClaim::beat_period;
    };
    heartbeat_.emplace("heartbeat", beat, log_);
  }

  void leave() try {
    PostgresDatabase postgres(access_.link(), {.connect_timeout = parting_wait, .statement_timeout = parting_wait});
    claim_.release(postgres);
    SqliteDatabase spool(*file_);
    note_progress_of(postgres, spool);
  } catch (const core::StoreError&) {
    // The claim lapses by itself.
  }

  LogSink log_;
  DirectoryLock lock_;
  std::unique_ptr<SqliteFile> file_;
  SqliteDatabase spool_;
  SingleServerClaim claim_;
  Meeting meeting_ = Meeting::first;
  TableWatch tables_;
  SpoolQueue queue_;
  PostgresAccess access_;
  std::unique_ptr<Database> postgres_;
  std::chrono::steady_clock::time_point next_retry_;
  std::optional<PeriodicTask> forwarder_;
  std::optional<PeriodicTask> heartbeat_;
};

}  // namespace

std::unique_ptr<Backend> open_spool_backend(const Options& options, const Announce& announce) {
  return std::make_unique<SpoolBackend>(options, announce);
}

}  // namespace weiqian::store
