#include "server/store/transfer.hpp"

#include <fmt/format.h>

#include "server/store/data_directory.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/receipts.hpp"
#include "server/store/repositories/results/results.hpp"
#include "server/store/repositories/tables/set_aside.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/restoring.hpp"
#include "server/store/spool/spool_queue.hpp"

namespace weiqian::store {
namespace {

struct CopiedTable {
  std::string_view name;
  std::string_view key;  // The first of its columns.
  std::string_view columns;
};

constexpr CopiedTable copied_rulesets{"rulesets", "hash", "hash text, source bytea"};
constexpr CopiedTable copied_receipts{"receipts", "id", receipt_columns};
constexpr CopiedTable copied_live_tables{
    "live_tables", "id",
    "id text, node bigint, epoch bigint, ending bigint, game text, mode text, code text, seated text, "
    "opened_at bigint, rules_hash text, header bytea, moves bytea"};

/// Rows that are there already stay as they are. Returns how many were read.
std::int64_t copy_rows(Database& from, Database& to, const CopiedTable& table) {
  const std::string select = fmt::format("SELECT {} FROM {}", Batch(table.columns).column_names(), table.name);
  const std::string page = fmt::format("ORDER BY {} LIMIT 2000", table.key);
  const std::size_t key_size = split_ids(table.key).size();
  const std::string next =
      fmt::format("{} WHERE ({}) > ({}) {}", select, table.key, key_size == 1 ? "$1" : "$1, $2", page);
  std::int64_t copied = 0;
  Batch batch(table.columns, from.run(select + " " + page));
  while (!batch.empty()) {
    to.insert(std::string(table.name), batch, "ON CONFLICT DO NOTHING");
    copied += std::ssize(batch.rows());
    Row last = batch.rows().back();
    last.resize(key_size);
    batch = Batch(table.columns, from.run(next, last));
  }
  return copied;
}

/// Entries that PostgreSQL has already, as for a key that was made there, come after those that are copied.
void copy_audit_log(Database& sqlite, Database& postgres) {
  const std::string columns = fmt::format("{}, logged bigint", audit_columns);
  const Batch later(columns, postgres.run("SELECT " + Batch(columns).column_names() + " FROM audit_log ORDER BY id"));
  postgres.run("DELETE FROM audit_log");
  copy_rows(sqlite, postgres, {"audit_log", "id", "id bigint, " + columns});
  postgres.run(
      "SELECT setval(pg_get_serial_sequence('audit_log', 'id'), coalesce(max(id), 0) + 1, false) FROM audit_log");
  postgres.insert("audit_log", later);
}

/// Leaves them with a node that has given up its lease, so that the first server to look takes them.
/// The caller has folded the move log of `sqlite`, in a transaction that must be rolled back or delete the tables.
std::int64_t offer_live_tables(Database& sqlite, Database& postgres) {
  retry_set_aside_tables(sqlite);
  postgres.lock(no_node);
  copy_rows(sqlite, postgres, copied_rulesets);
  copy_rows(sqlite, postgres, copied_receipts);
  const std::int64_t tables = copy_rows(sqlite, postgres, copied_live_tables);
  if (tables == 0) return 0;
  postgres.run("DELETE FROM live_tables t WHERE node = $1 AND EXISTS (SELECT 1 FROM replays WHERE id = t.id)",
               {no_node});
  postgres.run("INSERT INTO nodes (id, url) VALUES ($1, '') ON CONFLICT DO NOTHING", {no_node});
  postgres.run(
      "INSERT INTO places (player, kind, table_id) SELECT unnest(string_to_array(seated, ' ')), 'seat', id "
      "FROM live_tables WHERE node = $1 ON CONFLICT DO NOTHING",
      {no_node});
  return tables;
}

}  // namespace

bool spool_is_settled(Database& spool) { return !spool.run("SELECT 1 FROM pairing WHERE settled = 1").empty(); }

bool has_paired_spool(const std::filesystem::path& data_directory) {
  if (data_directory.empty() || !file_exists(data_directory / spool_file)) return false;
  const std::unique_ptr<SqliteFile> file = open_sqlite(data_directory / spool_file);
  return !SqliteDatabase(*file).run("SELECT 1 FROM pairing").empty();
}

void pair_spool(Database& spool, Database& postgres) {
  const Text installation = postgres.query<Text>("SELECT id FROM installation").at(0);
  if (!spool.run("SELECT 1 FROM pairing WHERE installation = $1", {installation}).empty()) return;
  Transaction transaction(spool);
  const std::int64_t results = spool.query<std::int64_t>("SELECT count(*) FROM outbox").at(0);
  const std::int64_t tables = spool.query<std::int64_t>("SELECT count(*) FROM live_tables").at(0);
  if (results + tables > 0) {
    throw core::StoreError(fmt::format(
        "spool.db in the data directory holds games that belong to another PostgreSQL database; name that database, "
        "or load its dump into an empty one. Moving the file away discards the only copy of {} results and {} live "
        "tables",
        results, tables));
  }
  spool.run("DELETE FROM last_seen");
  spool.run("UPDATE pairing SET installation = $1", {installation});
  spool.run("INSERT INTO pairing SELECT $1, 0 WHERE NOT EXISTS (SELECT 1 FROM pairing)", {installation});
  transaction.commit();
}

void take_tables_into_spool(Database& spool, Database& postgres, const LogSink& log) {
  Transaction giving(postgres);
  retry_set_aside_tables(postgres);
  const auto nodes = postgres.query<NodeId>("SELECT id FROM nodes ORDER BY id");
  if (!postgres.run("SELECT 1 FROM receipts LIMIT 1").empty()) {
    Transaction taking(spool);
    copy_rows(postgres, spool, copied_receipts);
    taking.commit();
    postgres.run("DELETE FROM receipts");
  }
  if (!nodes.empty()) {
    for (const NodeId node : nodes) {
      postgres.lock(node);
      MoveLog(node, log).fold_all(postgres);
    }
    postgres.run("UPDATE live_tables SET node = $1", {no_node});
    Transaction taking(spool);
    copy_rows(postgres, spool, copied_rulesets);
    const std::int64_t tables = copy_rows(postgres, spool, copied_live_tables);
    spool.run("UPDATE pairing SET settled = 0");
    taking.commit();
    postgres.run_script("DELETE FROM live_tables; DELETE FROM assignments; DELETE FROM places; DELETE FROM nodes");
    if (tables > 0) log({.message = fmt::format("moved {} live tables from PostgreSQL into the spool", tables)});
  }
  giving.commit();
  change(spool, "UPDATE pairing SET settled = 1");
}

void empty_spool_into_cluster(Database& spool, Database& postgres, std::string_view host, const LogSink& log) {
  pair_spool(spool, postgres);
  check_spool_against(postgres, host, spool, Meeting::first, log);
  change(spool, "UPDATE pairing SET settled = 0");
  SpoolQueue queue(
      spool, SIZE_MAX, [](const core::ControlEvent&) {}, log);
  while (queue.deliver(spool, postgres)) continue;
  forward_audit_entries(spool, postgres);

  Transaction giving(spool);
  MoveLog(no_node, log).fold_all(spool);  // First, since PostgreSQL ends a transaction that waits for long.
  Transaction taking(postgres);
  const std::int64_t tables = offer_live_tables(spool, postgres);
  taking.commit();
  spool.run_script("DELETE FROM live_tables; DELETE FROM leavers; DELETE FROM receipts; DELETE FROM last_seen");
  giving.commit();
  if (tables > 0) log({.message = fmt::format("moved {} live tables from the spool into the cluster", tables)});
}

Imported import_installation(Database& sqlite, Database& postgres, const LogSink& log) {
  const Transaction unchanged(sqlite);
  MoveLog(no_node, log).fold_all(sqlite);
  Transaction importing(postgres);
  postgres.run_script("LOCK TABLE players IN EXCLUSIVE MODE");
  if (!postgres.run("SELECT 1 FROM players UNION ALL SELECT 1 FROM game_results LIMIT 1").empty()) {
    throw core::StoreError("the PostgreSQL database has players already, or their games; import into a new database");
  }
  Imported imported;
  imported.players =
      copy_rows(sqlite, postgres,
                {"players", "id",
                 "id text, name text, username text, username_key text, password_hash text, "
                 "banned bigint, strikes bigint, cooldown_until bigint, created_at bigint, seen_at bigint, "
                 "skeleton text, caseless_skeleton text, skeleton_version bigint, external_id text, "
                 "banned_at bigint, banned_by text, ban_note text, search_key text, tournament text"});
  copy_rows(sqlite, postgres,
            {"tokens", "hash", "hash text, player text, created_at bigint, used_at bigint, expires_at bigint"});
  copy_rows(sqlite, postgres, {"api_keys", "name", "name text, hash text, scope text, created_at bigint"});
  copy_rows(sqlite, postgres, {"live_settings", "name", "name text, value text"});
  copy_rows(sqlite, postgres, {"forbidden_words", "word_key", "word_key text, word text"});
  copy_audit_log(sqlite, postgres);
  copy_rows(sqlite, postgres, {"added_rulesets", "game, id", "game text, id text, hash text, source bytea"});
  copy_rows(sqlite, postgres, {"default_rulesets", "game", "game text, ruleset text"});
  copy_rows(sqlite, postgres, {"erasures", "player", "player text"});
  copy_rows(sqlite, postgres,
            {"totals", "player, game",
             "player text, game text, games bigint, wins bigint, games_to_end bigint, rated_games bigint, "
             "rated_wins bigint, rating bigint"});
  imported.results = copy_rows(sqlite, postgres, {"results", "table_id, seat", result_columns});
  // With their numbers, so that a reader's cursor still holds.
  copy_rows(sqlite, postgres, {"game_results", "number", fmt::format("number bigint, {}", game_result_columns)});
  copy_rows(sqlite, postgres, {"tournaments", "id", tournament_columns});
  copy_rows(sqlite, postgres, {"entrant_names", "player, tournament", "player text, tournament text, name text"});
  copy_rows(sqlite, postgres, {"standings", "table_id, seat", standing_columns});
  copy_rows(sqlite, postgres, {"webhook_cursor", "id", "id bigint, number bigint"});
  copy_rows(
      sqlite, postgres,
      {"webhooks", "id", "id text, result bigint, queued_at bigint, due_at bigint, failures bigint, last_error text"});
  imported.replays = copy_rows(sqlite, postgres, {"replays", "id", replay_columns});
  postgres.insert("outbox",
                  Batch("table_id text, parcel bytea", sqlite.run("SELECT table_id, parcel FROM outbox ORDER BY id")));
  imported.live_tables = offer_live_tables(sqlite, postgres);
  postgres.run_script("ANALYZE players, tokens, totals, results, game_results, standings, replays");
  importing.commit();
  return imported;
}

}  // namespace weiqian::store
