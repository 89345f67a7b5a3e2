#include "server/store/backend.hpp"

#include <random>

#include "server/store/admin/checkup.hpp"
#include "server/store/cluster/clustered_store.hpp"
#include "server/store/control_listener.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/periodic_task.hpp"
#include "server/store/refused_results.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/players/erasure.hpp"
#include "server/store/repositories/players/search.hpp"
#include "server/store/repositories/players/usernames.hpp"
#include "server/store/repositories/tables/set_aside.hpp"
#include "server/store/restoring.hpp"
#include "server/store/spool/spooling_store.hpp"
#include "server/store/sql/pacing.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/transfer.hpp"

namespace weiqian::store {
namespace {

constexpr Duration sqlite_poll_period{250};
/// Longer would make larger and cheaper batches, but players wait this long for `recorded`.
constexpr Duration delivery_period{100};
constexpr Duration last_delivery_wait{500};
constexpr Duration parting_wait{250};
constexpr Duration housekeeping_period{1000};
/// For each statement of a start, some of which move thousands of tables.
constexpr Duration least_start_timeout = std::chrono::seconds(10);

/// Follows up on what any process has stored: it logs audit entries, erases what deleted players have left, and makes
/// new names quick to find.
PeriodicTask start_housekeeper(const std::shared_ptr<Database>& database, const LogSink& log) {
  const auto step = [database, log] {
    const auto began = std::chrono::steady_clock::now();
    log_new_audit_entries(*database, log);
    const bool more = continue_erasing(*database) || continue_keying(*database);
    return more ? finish_slice(*database, began) : housekeeping_period;
  };
  return {"housekeeper", step, log};
}

class SqliteBackend final : public Backend {
 public:
  SqliteBackend(const Options& options, const Announce& announce)
      : log_(options.log),
        lock_(options.data_directory),
        file_(open_sqlite(options.data_directory / database_file)),
        polled_(*file_),
        reader_(no_node, wall_clock()) {
    update_skeletons(polled_);
    reader_.read(polled_, announce);
    announce_banned_seats(polled_, polled_, announce);
    const auto poll = [this, announce] {
      reader_.read(polled_, announce);
      tables_.look(polled_, no_node, announce);
      return sqlite_poll_period;
    };
    poller_.emplace("listener", poll, log_);
    housekeeper_ = start_housekeeper(std::make_shared<SqliteDatabase>(*file_), log_);
    refused_.emplace(std::make_unique<SqliteDatabase>(*file_), no_node, announce, log_);
  }

  std::unique_ptr<SqlStore> make_store(core::Lane /*lane*/) override {
    return std::make_unique<SqlStore>(std::make_unique<SqliteDatabase>(*file_), log_);
  }
  std::unique_ptr<Database> connect() override { return std::make_unique<SqliteDatabase>(*file_); }
  BackendStatus status() const override { return {.spool_rejected = refused_->count()}; }

 private:
  LogSink log_;
  DirectoryLock lock_;
  std::unique_ptr<SqliteFile> file_;
  SqliteDatabase polled_;
  ControlReader reader_;
  TableWatch tables_;
  std::optional<PeriodicTask> poller_;
  std::optional<PeriodicTask> housekeeper_;
  std::optional<RefusedResults> refused_;
};

/// This cannot be set for a session, as `synchronous_commit` is.
void warn_of_fsync_off(Database& postgres, const LogSink& log) {
  if (survives_power_cuts(postgres)) return;
  log({.level = Level::warning, .message = "PostgreSQL has fsync off, so a power cut can lose what was recorded"});
}

/// What the two backends on PostgreSQL share.
class PostgresAccess {
 public:
  using Step = std::function<void(Database&)>;

  PostgresAccess(const Options& options, NodeId node)
      : options_(options), node_(node), link_(options.database, options.log) {}
  PostgresAccess(const PostgresAccess&) = delete;
  PostgresAccess& operator=(const PostgresAccess&) = delete;
  ~PostgresAccess() { link_.close(); }

  PostgresLink& link() { return link_; }
  bool up() const { return link_.up(); }
  /// The one that the latest connection reached.
  const std::string& host() const { return link_.hosts()[link_.primary()].name; }
  std::size_t refused_results() const { return refused_->count(); }

  /// `slowness` multiplies the timeout, for work that nobody is waiting on.
  std::unique_ptr<Database> connection(int slowness) {
    return std::make_unique<PostgresDatabase>(link_, session(slowness));
  }

  /// For a Step, which runs while the link is away.
  std::unique_ptr<Database> connection_for_step() { return std::make_unique<PostgresDatabase>(link_, step_session()); }

  /// Migrates and runs `step`, trying for up to `wait` while the fault is one that may pass.
  void start(Duration wait, const Step& step) {
    const auto deadline = std::chrono::steady_clock::now() + wait;
    const Expected expected = has_paired_spool(options_.data_directory) ? Expected::installation : Expected::anything;
    for (;;) try {
        prepare(expected, [&](Database& postgres) {
          step(postgres);
          warn_of_fsync_off(postgres, options_.log);
        });
        link_.mark_up();
        return;
      } catch (const Transient& error) {
        if (std::chrono::steady_clock::now() >= deadline) throw;
        link_.mark_away(std::string("waiting for the database: ") + error.what());
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
      }
  }

  void listen(const Announce& announce, const Step& on_return) {
    listener_.emplace(link_, session(1), node_, announce,
                      [this, on_return] { prepare(Expected::installation, on_return); });
    listener_->begin();
    const auto step = [this] {
      listener_->listen();
      return Duration();
    };
    listening_.emplace("listener", step, options_.log);
    refused_.emplace(connection(5), node_, announce, options_.log);
  }

  void start_housekeeping() { housekeeper_ = start_housekeeper(connection(5), options_.log); }

 private:
  enum class Expected : std::uint8_t { anything, installation };

  PostgresSession session(int slowness) const {
    PostgresSession session{session_name(node_), options_.database_timeout, options_.database_timeout * slowness};
    if (node_ != no_node) session.idle_timeout = options_.lease * 2 / 5;
    session.serving = true;
    return session;
  }

  PostgresSession step_session() const {
    return {.connect_timeout = options_.database_timeout,
            .statement_timeout = std::max(options_.database_timeout, least_start_timeout),
            .idle_timeout = options_.lease};
  }

  void prepare(Expected expected, const Step& step) {
    PostgresDatabase postgres(link_, step_session());
    if (!schema_is_current(postgres)) {
      if (expected == Expected::installation) check_not_empty(postgres, host());
      PostgresDatabase migrating(link_, {.connect_timeout = options_.database_timeout, .idle_timeout = options_.lease});
      migrate(migrating);
    }
    update_skeletons(postgres);
    step(postgres);
  }

  Options options_;
  NodeId node_;
  PostgresLink link_;
  std::optional<ControlListener> listener_;
  std::optional<PeriodicTask> listening_;
  std::optional<RefusedResults> refused_;
  std::optional<PeriodicTask> housekeeper_;
};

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

NodeId draw_node_id() {
  std::random_device source;
  return std::uniform_int_distribution<NodeId>(no_node + 1)(source);
}

class ClusterBackend final : public Backend {
 public:
  ClusterBackend(const Options& options, const Announce& announce)
      : log_(options.log),
        self_{draw_node_id(), options.public_url, options.lease, options.give_up},
        access_(options, self_.id) {
    access_.start(options.database_wait, [&](Database& postgres) {
      await_end_of_single_server(postgres);
      Transaction retrying(postgres);
      retry_set_aside_tables(postgres);
      retrying.commit();
      if (options.data_directory.empty() || !file_exists(options.data_directory / spool_file)) return;
      const DirectoryLock lock(options.data_directory);
      const std::unique_ptr<SqliteFile> file = open_sqlite(options.data_directory / spool_file);
      SqliteDatabase spool(*file);
      empty_spool_into_cluster(spool, postgres, access_.host(), log_);
    });
    access_.listen(announce, [this](Database& postgres) { end_tables_again(postgres); });
    access_.start_housekeeping();
  }

  std::unique_ptr<SqlStore> make_store(core::Lane lane) override {
    return std::make_unique<ClusteredStore>(access_.connection(lane == core::Lane::journal ? 2 : 1), self_, log_);
  }
  std::unique_ptr<Database> connect() override { return access_.connection(5); }
  BackendStatus status() const override {
    return {.spool_rejected = access_.refused_results(), .database_up = access_.up()};
  }
  void interrupt() override { access_.link().close(); }

 private:
  void end_tables_again(Database& postgres) {
    const std::vector<core::TableWrite> endings = self_.endings.undone(postgres);
    if (endings.empty()) return;
    log_({.level = Level::warning,
          .message = "PostgreSQL has lost commits, as a standby that lags does; the endings of " +
                     std::to_string(endings.size()) + " tables are stored again"});
    ClusteredStore(access_.connection_for_step(), self_, log_).write(endings, wall_clock());
  }

  LogSink log_;
  LocalNode self_;
  PostgresAccess access_;
};

/// A forgotten --database, or a forgotten import, would otherwise look as if players had been lost.
void warn_of_other_installation(const Options& options) {
  const auto holds = [&](const char* file) {
    std::error_code unknown;
    return std::filesystem::exists(options.data_directory / file, unknown);
  };
  const auto warn = [&](const char* message) { options.log({.level = Level::warning, .message = message}); };
  if (options.database.empty()) {
    if (holds(spool_file)) warn("the data directory has been used with PostgreSQL, and no --database is given");
  } else if (holds(database_file) && !holds(spool_file)) {
    warn("the data directory holds a SQLite installation, which PostgreSQL lacks unless it has been imported");
  }
}

}  // namespace

std::unique_ptr<Backend> open_backend(const Options& options, const Announce& announce) {
  const bool postgres = !options.database.empty();
  if (!postgres && !options.public_url.empty()) {
    throw core::StoreError("a member of a cluster needs PostgreSQL; give --database too, or leave out --public-url");
  }
  if (!postgres) check_not_imported(options.data_directory);
  warn_of_other_installation(options);
  if (!postgres) return std::make_unique<SqliteBackend>(options, announce);
  if (options.public_url.empty()) return std::make_unique<SpoolBackend>(options, announce);
  return std::make_unique<ClusterBackend>(options, announce);
}

}  // namespace weiqian::store
