#include "server/store/admin/admin.hpp"

#include <fmt/format.h>

#include "server/store/data_directory.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/restoring.hpp"
#include "server/store/sql/postgres.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/transfer.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

/// A busy server on a slow disk leaves SQLite's lock free only now and then.
constexpr Duration commands_patience = std::chrono::minutes(1);
constexpr Duration routes_patience = std::chrono::seconds(10);

}  // namespace

struct Admin::Connections {
  std::optional<PostgresLink> link;
  std::optional<PostgresDatabase> postgres;
  std::map<std::string, std::unique_ptr<SqliteFile>> files;
  std::map<std::string, SqliteDatabase> sqlite;
};

Admin::Admin(Options options, Host host, core::Actor actor)
    : options_(std::move(options)),
      host_(host),
      actor_(std::move(actor)),
      connections_(std::make_unique<Connections>()) {
  if (host_ == Host::server && on_postgres()) connections_->link.emplace(options_.database, options_.log);
}

Admin::~Admin() = default;

bool Admin::has_spool() const { return on_postgres() && file_exists(options_.data_directory / spool_file); }

bool Admin::spool_has_the_tables() { return has_spool() && spool_is_settled(spool()); }

bool Admin::directory_is_served() const { return host_ == Host::server || directory_in_use(options_.data_directory); }

/// Sessions can outlive their server, but one that runs asks something every second.
std::size_t Admin::running_servers() {
  if (!on_postgres()) return directory_is_served() ? 1 : 0;
  return main()
      .run(
          "SELECT DISTINCT application_name FROM pg_stat_activity "
          "WHERE datname = current_database() AND application_name ~ '^weiqian [0-9]' "
          "AND coalesce(state_change, now()) > now() - interval '1 minute'")
      .size();
}

Database& Admin::main() {
  // The server has migrated it, and would not have started on the wrong one.
  if (host_ == Host::server) return on_postgres() ? postgres_as_it_is() : sqlite(database_file);
  const std::filesystem::path& directory = options_.data_directory;
  if (!on_postgres()) {
    check_not_imported(directory);
    // A start without --database leaves a SQLite file beside the spool, and so did an import by release 1.0.0.
    if (file_exists(directory / database_file) && has_paired_spool(directory)) {
      throw core::StoreError(
          "the data directory has been used with PostgreSQL, so its weiqian.db may not be the installation; give "
          "--database. If SQLite is meant, move spool.db away, which discards any results and live tables in it");
    }
    return sqlite(database_file);
  }
  Database& database = postgres_as_it_is();
  if (!schema_is_current(database) && has_paired_spool(directory)) {
    check_not_empty(database, primary_host().name);
  }
  migrate(database);
  return database;
}

Database& Admin::live() { return spool_has_the_tables() ? spool() : main(); }

Database& Admin::spool() { return sqlite(spool_file); }

Database& Admin::sqlite(const char* name) {
  const std::filesystem::path path = options_.data_directory / name;
  if (!file_exists(path)) {
    throw core::StoreError(fmt::format(
        "there is no {}; give this command the same data directory and database as the server", path.string()));
  }
  std::unique_ptr<SqliteFile>& file = connections_->files[name];
  if (!file) file = open_sqlite(path, host_ == Host::server ? routes_patience : commands_patience);
  return connections_->sqlite.try_emplace(name, *file).first->second;
}

Database& Admin::postgres_as_it_is() {
  if (!connections_->link) connections_->link.emplace(options_.database, options_.log);
  if (!connections_->postgres) {
    PostgresSession session{.name = "weiqian admin"};
    if (host_ == Host::server) {
      session.connect_timeout = options_.database_timeout;
      session.statement_timeout = std::max(options_.database_timeout, routes_patience);
      session.idle_timeout = options_.lease;
    }
    connections_->postgres.emplace(*connections_->link, session);
  }
  return *connections_->postgres;
}

const PostgresHost& Admin::primary_host() const {
  const PostgresLink& link = connections_->link.value();
  return link.hosts()[link.primary()];
}

void Admin::close_sqlite_files() {
  connections_->sqlite.clear();
  connections_->files.clear();
}

void Admin::interrupt() {
  if (connections_->link) connections_->link->close();
}

void Admin::audit(Database& database, core::Action action) {
  write_audit(database, {{actor_, std::move(action), wall_clock()}});
}

void Admin::audit(core::Action action) {
  Database& database = main();
  Transaction transaction(database);
  audit(database, std::move(action));
  transaction.commit();
}

}  // namespace weiqian::store
