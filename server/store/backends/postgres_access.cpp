#include "server/store/backends/postgres_access.hpp"

#include <algorithm>
#include <thread>

#include "server/store/admin/checkup.hpp"
#include "server/store/backends/housekeeper.hpp"
#include "server/store/cluster/local_node.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/players/usernames.hpp"
#include "server/store/restoring.hpp"
#include "server/store/sql/schema.hpp"

namespace weiqian::store {
namespace {

/// For each statement of a start, some of which move thousands of tables.
constexpr Duration least_start_timeout = std::chrono::seconds(10);

/// This cannot be set for a session, as `synchronous_commit` is.
void warn_of_fsync_off(Database& postgres, const LogSink& log) {
  if (survives_power_cuts(postgres)) return;
  log({.level = Level::warning, .message = "PostgreSQL has fsync off, so a power cut can lose what was recorded"});
}

}  // namespace

std::unique_ptr<Database> PostgresAccess::connection(int slowness) {
  return std::make_unique<PostgresDatabase>(link_, session(slowness));
}

std::unique_ptr<Database> PostgresAccess::connection_for_step() {
  return std::make_unique<PostgresDatabase>(link_, step_session());
}

void PostgresAccess::start(Duration wait, const Step& step) {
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

void PostgresAccess::listen(const Announce& announce, const Step& on_return) {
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

void PostgresAccess::start_housekeeping() { housekeeper_ = start_housekeeper(connection(5), options_.log); }

PostgresSession PostgresAccess::session(int slowness) const {
  PostgresSession session{session_name(node_), options_.database_timeout, options_.database_timeout * slowness};
  if (node_ != no_node) session.idle_timeout = options_.lease * 2 / 5;
  session.serving = true;
  return session;
}

PostgresSession PostgresAccess::step_session() const {
  return {.connect_timeout = options_.database_timeout,
          .statement_timeout = std::max(options_.database_timeout, least_start_timeout),
          .idle_timeout = options_.lease};
}

void PostgresAccess::prepare(Expected expected, const Step& step) {
  PostgresDatabase postgres(link_, step_session());
  if (!schema_is_current(postgres)) {
    if (expected == Expected::installation) check_not_empty(postgres, host());
    PostgresDatabase migrating(link_, {.connect_timeout = options_.database_timeout, .idle_timeout = options_.lease});
    migrate(migrating);
  }
  update_skeletons(postgres);
  step(postgres);
}

}  // namespace weiqian::store
