#include "server/store/admin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/names.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/repositories/api_keys.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/players/roll_call.hpp"
#include "server/store/repositories/pruning.hpp"
#include "server/store/repositories/results/outbox.hpp"
#include "server/store/repositories/results/ratings.hpp"
#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/restoring.hpp"
#include "server/store/sql/postgres.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/transfer.hpp"

namespace weiqian::store {
namespace {

/// A busy server on a slow disk leaves SQLite's lock free only now and then.
constexpr Duration commands_patience = std::chrono::minutes(1);
constexpr Duration roll_call_patience = std::chrono::seconds(10);

/// Names are not unique, so an operator who typed one is told whom it may mean.
std::string namesakes(Database& database, const std::string& name) {
  const auto ids = database.query<Text>("SELECT id FROM players WHERE name = $1 ORDER BY seen_at DESC LIMIT 5", {name});
  return ids.empty() ? "" : fmt::format(". Seen lately under that name: {}", fmt::join(ids, ", "));
}

/// Locks the player's row. An id counts before a username, since anybody may register another's id as theirs.
std::optional<core::Profile> find_player(Database& database, const std::string& who) {
  for (const auto& [column, key] : {std::pair("id", who), std::pair("username_key", username_key(who))}) {
    const auto found =
        find_players(database, Batch("id text", {{key}}),
                     fmt::format("JOIN players p ON p.{} = batch.id{}", column, database.locking_rows("p.id")));
    if (!found.empty()) return found.begin()->second.profile;
  }
  return std::nullopt;
}

/// Applies `edit` to the player, in one transaction.
core::Profile edit_player(Database& database, const std::string& who,
                          const std::function<void(Database&, core::Profile&)>& edit) {
  {
    Transaction transaction(database);
    if (std::optional<core::Profile> player = find_player(database, who)) {
      edit(database, *player);
      transaction.commit();
      return *player;
    }
  }
  // This reads every player, so it must not hold SQLite's lock.
  throw core::StoreError("no player has that id or username; a guest is known by id alone" + namesakes(database, who));
}

void set_banned(Database& database, core::Profile& player, bool banned) {
  player.banned = banned;
  database.run("UPDATE players SET banned = $2 WHERE id = $1", {player.id, banned});
  rate_players(database, Batch("id text", {{player.id}}));
}

void list_tables(Database& database, std::vector<LiveTable>& tables) {
  const char* url = database.dialect() == Dialect::postgresql ? "(SELECT url FROM nodes WHERE id = node)" : "''";
  for (const auto& [id, game, mode, code, seated, node, opened_at] :
       database.query<Text, Text, Text, std::optional<Text>, Text, std::optional<Text>, core::Instant>(fmt::format(
           "SELECT id, game, mode, code, seated, {}, opened_at FROM live_tables ORDER BY opened_at, id", url))) {
    tables.push_back({id, game, mode, code, split_ids(seated), node.value_or(""), opened_at});
  }
}

bool mark_for_ending(Database& database, const core::TableId& table) {
  Transaction transaction(database);
  const bool found =
      !database.run("UPDATE live_tables SET ending = 1 WHERE id = $1 RETURNING 1", {table}).empty() ||
      !database.run("UPDATE set_aside_tables SET ending = 1 WHERE id = $1 AND ending = 0 RETURNING 1", {table}).empty();
  notify::send(database, no_node, {notify::posted});
  transaction.commit();
  return found;
}

/// Nothing if this database has no trace of it. It looks in the order in which a table moves.
std::optional<TableFate> fate_in(Database& database, const core::TableId& table) {
  const auto holds = [&](const std::string& source) {
    return !database.run("SELECT 1 FROM " + source, {table}).empty();
  };
  if (holds("live_tables WHERE id = $1")) return TableFate::live;
  if (holds("set_aside_tables WHERE id = $1")) return TableFate::set_aside;
  for (const Text& packed : database.query<Text>("SELECT parcel FROM outbox WHERE table_id = $1", {table})) {
    const ResultBatch batch = unpack_batch(packed);
    if (!batch.replay) continue;
    const auto has_rank = [](const core::SeatResult& result) { return result.rank.has_value(); };
    return std::ranges::any_of(batch.results, has_rank) ? TableFate::finished : TableFate::ended;
  }
  if (holds("results WHERE table_id = $1 AND rank IS NOT NULL")) return TableFate::finished;
  return std::nullopt;
}

}  // namespace

/// Opens each database when a command first needs it.
struct Admin::Parts {
  Options options;
  std::optional<PostgresLink> link;
  std::optional<PostgresDatabase> postgres;
  std::map<std::string, std::unique_ptr<SqliteFile>> files;
  std::map<std::string, SqliteDatabase> connections;

  bool on_postgres() const { return !options.database.empty(); }
  bool has_spool() const { return on_postgres() && file_exists(options.data_directory / spool_file); }

  Database& sqlite(const char* name) {
    const std::filesystem::path path = options.data_directory / name;
    if (!file_exists(path)) {
      throw core::StoreError(fmt::format(
          "there is no {}; give this command the same data directory and database as the server", path.string()));
    }
    if (!files[name]) files[name] = open_sqlite(path, commands_patience);
    return connections.try_emplace(name, *files[name]).first->second;
  }

  /// Sessions can outlive their server, but one that runs asks something every second.
  std::size_t running_servers() {
    if (!on_postgres()) return directory_in_use(options.data_directory) ? 1 : 0;
    return main()
        .run(
            "SELECT DISTINCT application_name FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name ~ '^weiqian [0-9]' "
            "AND coalesce(state_change, now()) > now() - interval '1 minute'")
        .size();
  }

  /// The database that holds the players.
  Database& main() {
    if (!on_postgres()) {
      check_not_imported(options.data_directory);
      if (has_both_installations()) {
        throw core::StoreError(
            "the data directory has been used with PostgreSQL, so its weiqian.db may not be the installation; give "
            "--database. If SQLite is meant, move spool.db away, which discards any results and live tables in it");
      }
      return sqlite(database_file);
    }
    Database& database = postgres_as_it_is();
    if (!schema_is_current(database) && has_paired_spool(options.data_directory)) {
      check_not_empty(database, link->hosts()[link->primary()].name);
    }
    migrate(database);
    return database;
  }

  /// A start without --database leaves a SQLite file beside the spool, and so did an import by release 1.0.0.
  bool has_both_installations() const {
    return file_exists(options.data_directory / database_file) && has_paired_spool(options.data_directory);
  }

  Database& postgres_as_it_is() {
    if (!link) link.emplace(options.database, options.log);
    if (!postgres) postgres.emplace(*link, PostgresSession{.name = "weiqian admin"});
    return *postgres;
  }

  /// A spool answers for a single server's tables even if PostgreSQL is away.
  bool spool_has_the_tables() { return has_spool() && spool_is_settled(sqlite(spool_file)); }
};

Admin::Admin(Options options) : parts_(std::make_unique<Parts>()) { parts_->options = std::move(options); }

Admin::~Admin() = default;

std::vector<LiveTable> Admin::live_tables() {
  std::vector<LiveTable> tables;
  if (parts_->has_spool()) {
    list_tables(parts_->sqlite(spool_file), tables);
    if (parts_->spool_has_the_tables() && !tables.empty()) return tables;
  }
  Database& database = parts_->main();
  list_tables(database, tables);
  if (parts_->on_postgres() && !parts_->spool_has_the_tables() && database.run("SELECT 1 FROM nodes").empty()) {
    parts_->options.log(
        {.level = Level::warning,
         .message = "a single server's live tables are in its data directory, and this one has no spool in use"});
  }
  return tables;
}

std::vector<SetAsideTable> Admin::set_aside_tables() {
  Database& database = parts_->spool_has_the_tables() ? parts_->sqlite(spool_file) : parts_->main();
  std::vector<SetAsideTable> tables;
  for (const auto& [id, cause] :
       database.query<Text, Text>("SELECT id, cause FROM set_aside_tables WHERE ending = 0 ORDER BY opened_at, id")) {
    tables.push_back({id, cause});
  }
  return tables;
}

TableFate Admin::fate_of(const core::TableId& table) {
  if (parts_->has_spool()) {
    if (const auto fate = fate_in(parts_->sqlite(spool_file), table)) return *fate;
  }
  try {
    return fate_in(parts_->main(), table).value_or(TableFate::ended);
  } catch (const Unreachable&) {
    if (!parts_->spool_has_the_tables()) throw;
    return TableFate::ended;  // With a result, it would be waiting in the spool.
  }
}

void Admin::end_table(const core::TableId& table) {
  if (parts_->has_spool() && mark_for_ending(parts_->sqlite(spool_file), table)) return;
  if (!mark_for_ending(parts_->main(), table))
    throw core::StoreError("no live table has that id; list them to find it");
}

void Admin::notice(const std::string& text, core::Instant now) {
  Database& database = parts_->main();
  Transaction transaction(database);
  post_control_event(database, {.kind = ControlKind::notice, .body = text}, now);
  transaction.commit();
}

WebhookQueue Admin::webhooks() { return WebhookQueue(parts_->main()); }

core::Profile Admin::ban(const std::string& who, core::Instant now) {
  return edit_player(parts_->main(), who, [&](Database& database, core::Profile& player) {
    set_banned(database, player, true);
    post_control_event(database, {ControlKind::removed, player.id}, now);
  });
}

core::Profile Admin::unban(const std::string& who) {
  return edit_player(parts_->main(), who, [](auto& database, auto& player) { set_banned(database, player, false); });
}

core::Profile Admin::rename(const std::string& who, const std::string& name, core::Instant now) {
  return edit_player(parts_->main(), who, [&](Database& database, core::Profile& player) {
    player.name = name;
    database.run("UPDATE players SET name = $2 WHERE id = $1", {player.id, name});
    post_control_event(database, {ControlKind::renamed, player.id, name}, now);
  });
}

core::Profile Admin::reset_password(const std::string& who, const std::string& password_hash, core::Instant now) {
  return edit_player(parts_->main(), who, [&](Database& database, const core::Profile& player) {
    if (!player.username)
      throw core::StoreError("that player is a guest, and has no password; they can register to get one");
    database.run("UPDATE players SET password_hash = $2 WHERE id = $1", {player.id, password_hash});
    sign_out(database, player.id, {}, now);
  });
}

std::vector<core::ApiKey> Admin::api_keys() { return list_api_keys(parts_->main()); }

void Admin::add_api_key(const core::ApiKey& key, const core::TokenHash& hash) {
  if (store::add_api_key(parts_->main(), key, hash)) return;
  throw core::StoreError("a key has that name already; choose another, or revoke that one first");
}

void Admin::revoke_api_key(const std::string& name) {
  if (!remove_api_key(parts_->main(), name)) throw core::StoreError("no key has that name; list them to find it");
}

std::int64_t Admin::prune_replays(core::Instant ended_before) {
  return prune_old_replays(parts_->main(), ended_before);
}

std::int64_t Admin::prune_guests(core::Instant seen_before) {
  Database& database = parts_->main();
  const auto all_answer = [&](core::Instant at) {
    return call_roll(database, parts_->running_servers(), at, roll_call_patience);
  };
  const core::Instant now = std::max(wall_clock(), seen_before);
  if (!all_answer(now)) {
    throw core::StoreError(
        "a running server has not said which guests are connected to it, so none was pruned; "
        "try again once every server is well and runs this release");
  }
  // In the order in which a game moves, so that it cannot slip between two looks.
  std::vector<core::PlayerId> spared;
  const auto spare = [&](const std::vector<core::PlayerId>& ids) {
    spared.insert(spared.end(), ids.begin(), ids.end());
  };
  for (const LiveTable& table : live_tables()) spare(table.seated);
  if (parts_->has_spool()) spare(players_in_outbox(parts_->sqlite(spool_file)));
  spare(players_in_outbox(database));
  const std::int64_t pruned = prune_unused_guests(database, seen_before, spared);
  // One who signed in meanwhile is told. A server that misses this still says `recorded` for nothing that it drops.
  if (pruned > 0) all_answer(now + Duration(1));
  return pruned;
}

Imported Admin::import_sqlite() {
  if (!parts_->on_postgres())
    throw core::StoreError("there is nothing to import into; name PostgreSQL with --database");
  const std::filesystem::path& directory = parts_->options.data_directory;
  if (!file_exists(directory / database_file) && file_exists(directory / imported_file)) {
    throw core::StoreError(
        fmt::format("the installation in {} has been imported already; to import it again, rename {} to {}",
                    directory.string(), imported_file, database_file));
  }
  Database& sqlite = parts_->sqlite(database_file);
  const DirectoryLock lock(directory);
  Database& postgres = parts_->postgres_as_it_is();
  migrate(postgres);
  Imported imported = import_installation(sqlite, postgres, parts_->options.log);
  parts_->connections.clear();
  parts_->files.clear();
  imported.kept = unused_name(directory / database_file, "imported");
  rename_sqlite_files(directory / database_file, imported.kept);
  return imported;
}

Restored Admin::restore(const std::optional<std::filesystem::path>& backup) {
  const std::filesystem::path& directory = parts_->options.data_directory;
  if (!parts_->on_postgres()) {
    if (!backup) throw core::StoreError("name the FILE that `backup` wrote, or after pg_restore give --database");
    const DirectoryLock lock(directory);
    if (file_exists(directory / spool_file)) {
      parts_->options.log({.level = Level::warning,
                           .message = "the data directory has been used with PostgreSQL, and no --database is given"});
    }
    return install_backup(*backup, directory);
  }
  if (postgres_hosts(parts_->options.database).size() > 1) {
    throw core::StoreError(
        "--database names several hosts, and restoring on an old primary would drop results; name only the host that "
        "the dump was loaded into. After a promotion there is nothing to restore");
  }
  if (backup || parts_->postgres_as_it_is().run("SELECT 1 WHERE to_regclass('installation') IS NOT NULL").empty()) {
    throw core::StoreError("load the dump into an empty database with pg_restore, and then run `restore` with no file");
  }
  std::optional<DirectoryLock> lock;
  if (parts_->has_spool()) lock.emplace(directory);
  Database& postgres = parts_->main();
  if (lock) SingleServerClaim(directory).release(postgres);  // The dump may hold it.
  await_end_of_single_server(postgres);
  await_end_of_cluster(postgres, parts_->options.lease);
  Restored report;
  if (lock) {
    pair_spool(parts_->sqlite(spool_file), postgres);
    reconcile_spool(parts_->sqlite(spool_file), postgres, unused_name(directory / spool_file, "replaced"), report);
  }
  report.ranked_games += end_ranked_games(postgres);
  change(postgres, "UPDATE nodes SET lease_until = 0");  // So that the first node to start takes their tables.
  return report;
}

void Admin::backup(const std::filesystem::path& file) {
  if (parts_->on_postgres()) throw core::StoreError("this installation is on PostgreSQL; back it up with pg_dump");
  copy_sqlite(parts_->main(), file);
}

}  // namespace weiqian::store
