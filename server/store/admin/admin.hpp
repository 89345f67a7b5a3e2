#pragma once

#include <memory>

#include "server/core/storage/audit.hpp"
#include "server/store/options.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

struct PostgresHost;

/// An operator's way into an installation, with connections of its own, so that it needs no running server. The other
/// files of this folder hold what can be done with it, for commands and admin routes alike. They reach servers through
/// the database, and throw a Refusal for a mistake, or a core::StoreError whose one line gives the cause and the cure.
/// One thread uses it.
class Admin {
 public:
  /// A command waits long for the database. A server's admin routes must answer, and the server be able to stop.
  enum class Host : std::uint8_t { command, server };

  /// Creates no data directory, and no SQLite database. Each database is opened when it is first needed.
  explicit Admin(Options options, Host host = Host::command, core::Actor actor = {});
  ~Admin();

  const Options& options() const { return options_; }
  bool on_postgres() const { return !options_.database.empty(); }
  bool has_spool() const;
  /// A spool answers for a single server's tables even if PostgreSQL is away.
  bool spool_has_the_tables();
  /// Whether a server holds the data directory.
  bool directory_is_served() const;
  std::size_t running_servers();

  /// The database that holds the players.
  Database& main();
  /// The one that holds the live tables.
  Database& live();
  Database& spool();
  /// A file in the data directory.
  Database& sqlite(const char* name);
  /// Not migrated, and perhaps empty.
  Database& postgres_as_it_is();
  /// The one that PostgreSQL was last reached at.
  const PostgresHost& primary_host() const;
  void close_sqlite_files();
  /// Ends any call that waits for PostgreSQL, now and from now on. For a server's, it is safe from any thread.
  void interrupt();

  const core::Actor& actor() const { return actor_; }
  void act_as(core::Actor actor) { actor_ = std::move(actor); }
  /// Adds to the audit log, in the caller's transaction.
  void audit(Database& database, core::Action action);
  /// For an action that has no transaction.
  void audit(core::Action action);

 private:
  struct Connections;

  Options options_;
  Host host_;
  core::Actor actor_;
  std::unique_ptr<Connections> connections_;
};

}  // namespace weiqian::store
