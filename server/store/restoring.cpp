#include "server/store/restoring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "protocol/json/object_text.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/api_keys.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

/// The same for a database and its standbys, and different for one that was loaded from a dump.
Text instance_of(Database& postgres) {
  return postgres
      .query<Text>("SELECT system_identifier || ' ' || 'installation'::regclass::oid FROM pg_control_system()")
      .at(0);
}

/// Rises with each promotion. It is eight hexadecimal digits, so it can be compared as text.
Text timeline_of(Database& postgres) {
  return postgres.query<Text>("SELECT left(pg_walfile_name(pg_current_wal_lsn()), 8)").at(0);
}

std::int64_t games_logged(Database& postgres) {
  return postgres.query<std::int64_t>("SELECT coalesce(max(number), 0) FROM game_results").at(0);
}

/// What a spool holds of players whom the database does not have.
struct Orphans {
  std::set<core::TableId> tables;
  std::int64_t results = 0;

  bool any() const { return !tables.empty() || results > 0; }
};

Orphans find_orphans(Database& spool, Database& postgres) {
  Batch named("table_id text, player text");  // A result has no table here.
  for (const auto& [table, seated] : spool.query<Text, Text>("SELECT id, seated FROM live_tables")) {
    for (const core::PlayerId& player : split_ids(seated)) named.add(table, player);
  }
  for (const std::int64_t id : spool.query<std::int64_t>("SELECT id FROM outbox")) try {
      for (const Text& packed : spool.query<Text>("SELECT parcel FROM outbox WHERE id = $1", {id})) {
        for (const core::SeatResult& result : unpack_batch(packed).results) named.add("", result.player);
      }
    } catch (const BadData&) {
      // Its delivery reports it.
    }
  Orphans orphans;
  for (const Text& table : postgres.query<Text>(
           named, "SELECT table_id FROM batch WHERE NOT EXISTS (SELECT 1 FROM players p WHERE p.id = batch.player)")) {
    if (table.empty()) {
      ++orphans.results;
    } else {
      orphans.tables.insert(table);
    }
  }
  return orphans;
}

void check_is_backup(const std::filesystem::path& copy, const std::filesystem::path& backup) {
  const auto refuse = [&](std::string_view fault) {
    throw core::StoreError(fmt::format("{} {}; name a file that `backup` wrote", backup.string(), fault));
  };
  std::vector<Text> faults;
  bool is_installation = false;
  try {
    SqliteFile file(copy);
    SqliteDatabase database(file);
    faults = database.query<Text>("PRAGMA quick_check(1)");
    is_installation = !database.run("SELECT 1 FROM sqlite_master WHERE name = 'pairing'").empty() &&
                      database.run("SELECT 1 FROM pairing").empty();
  } catch (const core::StoreError& error) {
    const std::string_view cause = error.what();
    refuse(fmt::format("cannot be read, as its copy shows ({})", cause.substr(0, cause.rfind(';'))));
  }
  if (faults != std::vector<Text>{"ok"}) refuse("is damaged");
  if (!is_installation) refuse("is not a backup of a SQLite installation");
}

/// A key that is merely missing from `replaced` does not count: that may be an empty database that a start has made.
std::vector<Text> keys_revoked_in(Database& replaced, Database& restored) {
  std::vector<Text> names;
  for (const auto& [name, hash, created_at] :
       restored.query<Text, Text, core::Instant>("SELECT name, hash, created_at FROM api_keys ORDER BY name")) {
    const Rows revocations = replaced.run(
        "SELECT 1 FROM audit_log WHERE action = 'key_revoked' AND CAST(details AS TEXT) = $1 "
        "AND at >= $2 AND NOT EXISTS (SELECT 1 FROM api_keys WHERE hash = $3)",
        {ObjectText().add("name", name).take(), created_at, hash});
    if (!revocations.empty()) names.push_back(name);
  }
  return names;
}

/// It reads a copy of `replaced`, which may be damaged and must be kept as it is.
std::optional<std::vector<Text>> revoke_keys_again(const std::filesystem::path& replaced, Database& restored) {
  const std::filesystem::path copy = unused_name(replaced, "reading");
  std::optional<std::vector<Text>> names;
  try {
    copy_sqlite_files(replaced, copy);
    SqliteFile file(copy);
    SqliteDatabase database(file);
    names = keys_revoked_in(database, restored);
  } catch (const core::StoreError&) {
    // That may be the very reason for the restore. The report says that the keys were not checked.
  }
  remove_sqlite_files(copy);
  if (!names) return std::nullopt;
  Transaction transaction(restored);
  for (const Text& name : *names) remove_api_key(restored, name);
  transaction.commit();
  return names;
}

}  // namespace

void check_not_empty(Database& postgres, std::string_view host) {
  const bool has_schema = !postgres.run("SELECT 1 WHERE to_regclass('migrations') IS NOT NULL").empty();
  // pg_restore creates every table before it fills any.
  if (has_schema && !postgres.run("SELECT 1 FROM migrations LIMIT 1").empty()) return;
  throw core::StoreError(fmt::format(
      "the PostgreSQL database at {} is empty, and is left so, since this installation has had one; name the right "
      "database, or stop every server, load a dump with pg_restore and run `weiqian-server restore`. To begin anew, "
      "start with no spool.db in the data directory, which discards any results and live tables in it",
      host));
}

void check_spool_against(Database& postgres, std::string_view host, Database& spool, Meeting meeting,
                         const LogSink& log) {
  const Text family = instance_of(postgres) + " ";
  const Text instance = family + timeline_of(postgres);
  const std::int64_t logged = games_logged(postgres);
  for (const auto& [seen, seen_logged] : spool.query<Text, std::int64_t>("SELECT instance, logged FROM last_seen")) {
    if (seen == instance && logged >= seen_logged) return;
    const bool related = seen.starts_with(family);
    const bool old_primary = related && instance < seen;
    const bool successor = related && !old_primary;
    if (successor && logged >= seen_logged) break;
    if (successor && meeting == Meeting::again) {
      log({.level = Level::error,
           .message = fmt::format("PostgreSQL has lost {} finished games, as when a standby that lags is promoted; "
                                  "make the standby synchronous",
                                  seen_logged - logged)});
    } else if (old_primary || logged < seen_logged || find_orphans(spool, postgres).any()) {
      throw core::StoreError(fmt::format(
          "the PostgreSQL database at {} is older than spool.db in the data directory, and may lack games or players "
          "that it had. If it is an old primary, stop it or take it out of --database; otherwise name the right "
          "database. Only if it was restored on purpose, stop this server and run `weiqian-server restore`, which "
          "drops the results of players whom it lacks",
          host));
    }
  }
  Transaction transaction(spool);
  spool.run("DELETE FROM last_seen");
  spool.run("INSERT INTO last_seen (instance, logged) VALUES ($1, $2)", {instance, logged});
  transaction.commit();
}

void note_progress_of(Database& postgres, Database& spool) {
  const std::int64_t logged = games_logged(postgres);
  if (spool.run("SELECT 1 FROM last_seen WHERE logged < $1", {logged}).empty()) return;
  change(spool, "UPDATE last_seen SET logged = $1", {logged});
}

std::int64_t end_ranked_games(Database& database) {
  // A private table is ranked by its header alone. Quotes within a name are escaped there, so no name can match.
  const bool postgres = database.dialect() == Dialect::postgresql;
  const std::string ranked =
      postgres ? "mode = $1 OR position($2 IN header) > 0" : "mode = $1 OR instr(header, $2) > 0";
  const Row parameters{Text(name_of(Mode::online)), SqlValue::bytes(R"("policy":{"ranked":true)")};
  Transaction transaction(database);
  database.run("UPDATE set_aside_tables SET ending = 1 WHERE " + ranked, parameters);
  const Rows ended = database.run("UPDATE live_tables SET ending = 1 WHERE " + ranked + " RETURNING 1", parameters);
  transaction.commit();
  return std::ssize(ended);
}

void reconcile_spool(Database& spool, Database& postgres, const std::filesystem::path& copy, Restored& report) {
  const Orphans orphans = find_orphans(spool, postgres);
  copy_sqlite(spool, report.kept.emplace(copy));
  report.ranked_games += end_ranked_games(spool);
  report.orphaned_results = orphans.results;
  Transaction transaction(spool);
  report.orphaned_tables = std::ssize(
      spool.run(batch_of_ids(orphans.tables),
                "UPDATE live_tables SET ending = 1 WHERE id IN (SELECT id FROM batch) AND ending = 0 RETURNING 1"));
  spool.run("DELETE FROM last_seen");
  transaction.commit();
}

Restored install_backup(const std::filesystem::path& backup, const std::filesystem::path& data_directory) {
  const std::filesystem::path database = data_directory / database_file;
  const std::filesystem::path draft = unused_name(database, "restoring");
  Restored report;
  try {
    copy_sqlite_files(backup, draft);
    check_is_backup(draft, backup);
    const std::unique_ptr<SqliteFile> file = open_sqlite(draft);
    SqliteDatabase restored(*file);
    report.ranked_games = end_ranked_games(restored);
    report.tournaments = cancel_tournaments_in_play(restored, wall_clock());
    if (file_exists(database)) report.revoked_keys = revoke_keys_again(database, restored);
  } catch (const core::StoreError&) {
    remove_sqlite_files(draft);
    throw;
  }
  if (file_exists(database)) rename_sqlite_files(database, report.kept.emplace(unused_name(database, "replaced")));
  remove_sqlite_files(database);  // A log that has lost its database would spoil this one.
  rename_sqlite_files(draft, database);
  return report;
}

}  // namespace weiqian::store
