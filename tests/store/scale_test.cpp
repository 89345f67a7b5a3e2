// What players look up must cost the same however much is stored. Setting WEIQIAN_TEST_RESULTS changes how much is,
// and prints the pages that each lookup touches.

#include <fmt/format.h>
#include <sqlite3.h>

#include "server/store/repositories/players/search.hpp"
#include "server/store/repositories/results/queries.hpp"
#include "server/store/repositories/results/result_feed.hpp"
#include "server/store/sql/schema.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

/// Games of two, with a replay each, among one account for every 20 results. The first player sits in every tenth
/// game, and only the first 200 games are of Thirteen, so theirs lie under all the rest.
std::string crowded_installation(int results, std::string_view bytes_type) {
  return fmt::format(R"(
    CREATE TEMPORARY TABLE numbers AS
      WITH RECURSIVE up(n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM up WHERE n + 1 < {games})
      SELECT n, 't_' || (1000000000000 + n * 2654435761 % 4294967296) AS id FROM up;
    INSERT INTO players (id, name, username, username_key, created_at, seen_at)
      SELECT 'p_' || (1000000000000 + n), 'Player ' || n, 'u' || n, 'u' || n, 0, 0 FROM numbers WHERE n < {players};
    INSERT INTO results (table_id, seat, player, game, mode, ranked, seats, reason, score, rank, won, played_to_end,
                         ended_at)
      SELECT id, seat,
             'p_' || (1000000000000 + CASE WHEN seat + n % 10 = 0 THEN 0 ELSE 1 + (2 * n + seat) % ({players} - 1) END),
             CASE WHEN n < 200 THEN 'thirteen' ELSE 'weiqian' END, 'online', 1, 2, 'finished', 264, 1 + seat, 1 - seat,
             1, 1800000000000 + n
      FROM numbers, (SELECT 0 AS seat UNION SELECT 1) seats ORDER BY n;
    INSERT INTO totals (player, game, games, wins, games_to_end, rated_games, rated_wins, rating)
      SELECT player, game, count(*), sum(won), count(*), count(*), sum(won), sum(ended_at % 999983) % 1000000000
      FROM results GROUP BY player, game;
    INSERT INTO rulesets (hash, source) VALUES ('hash', CAST('rules' AS {bytes}));
    INSERT INTO replays (id, epoch, ended_at, rules_hash, header, moves)
      SELECT id, 1, 1800000000000 + n, 'hash', CAST(id AS {bytes}), CAST(id AS {bytes}) FROM numbers)",
                     fmt::arg("games", results / 2), fmt::arg("players", results / 20), fmt::arg("bytes", bytes_type));
}

/// A new connection, and what its database can tell of the work that it does.
class Probe {
 public:
  explicit Probe(std::unique_ptr<Database> connection) : database_(std::move(connection)) {
    // PostgreSQL's counts hold still inside a transaction.
    if (database_->dialect() == Dialect::postgresql) transaction_.emplace(*database_);
    const auto note = +[](sqlite3* opened, char**, const sqlite3_api_routines*) { return sqlite = opened, SQLITE_OK; };
    sqlite3_auto_extension(reinterpret_cast<void (*)()>(note));
    database_->run("SELECT 1");
    sqlite3_reset_auto_extension();
  }

  /// Of tables and indexes, cached or not. The first run is not counted, since it plans.
  std::int64_t pages_touched_by(const std::function<bool(Database&)>& lookup) {
    EXPECT_TRUE(lookup(*database_));
    const std::int64_t before = pages();
    lookup(*database_);
    return pages() - before;
  }

  /// The plans of the statements with parameters that it has run.
  std::string plans() {
    Texts questions;
    if (transaction_) {
      for (const auto& [name, parameters] : database_->query<Text, std::size_t>(
               "SELECT name, cardinality(parameter_types) FROM pg_prepared_statements")) {
        if (parameters == 0) continue;
        const Texts arguments(parameters, "NULL");
        questions.push_back(fmt::format("EXPLAIN EXECUTE {}({})", name, fmt::join(arguments, ",")));
      }
    } else {
      for (sqlite3_stmt* each = nullptr; (each = sqlite3_next_stmt(sqlite, each)) != nullptr;) {
        if (sqlite3_bind_parameter_count(each) == 0) continue;
        questions.push_back(std::string("EXPLAIN QUERY PLAN ") + sqlite3_sql(each));
      }
    }
    std::string lines;
    for (const std::string& question : questions) {
      for (const Row& row : database_->run(question)) lines += row.back().content() + '\n';
    }
    return lines;
  }

 private:
  std::int64_t pages() {
    if (transaction_) {
      return database_
          ->query<std::int64_t>(
              "SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::bigint FROM pg_class "
              "WHERE relnamespace = 'public'::regnamespace")
          .at(0);
    }
    int hits = 0, misses = 0, peak = 0;
    sqlite3_db_status(sqlite, SQLITE_DBSTATUS_CACHE_HIT, &hits, &peak, 0);
    sqlite3_db_status(sqlite, SQLITE_DBSTATUS_CACHE_MISS, &misses, &peak, 0);
    return hits + misses;
  }

  static inline sqlite3* sqlite = nullptr;
  std::unique_ptr<Database> database_;
  std::optional<Transaction> transaction_;
};

TEST_P(BlankTest, ASearchForACommonNameStopsOnceItHasEnough) {
  migrate(*database);
  execute(R"(
    WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 20000)
    INSERT INTO players (id, name, search_key, created_at, seen_at)
      SELECT 'p_' || n, 'Player ' || n, 'player' || n, n, n FROM up;
    ANALYZE players)");
  const std::int64_t pages =
      Probe(connect()).pages_touched_by([](Database& db) { return search_players(db, "LAYER", {}, 20).size() == 20; });
  EXPECT_TRUE(pages > 0 && pages <= 30) << pages;
}

TEST_P(BlankTest, LookupsAnswerFromIndexes) {
  const char* const asked = secure_getenv("WEIQIAN_TEST_RESULTS");
  const int results = asked != nullptr ? std::stoi(asked) : 20'000;
  migrate(*database);
  execute((on_postgres() ? "SET LOCAL enable_seqscan = on;" : "PRAGMA cache_size = -400000;") +
          crowded_installation(results, on_postgres() ? "bytea" : "blob"));
  ASSERT_THAT(ask("SELECT count(*) FROM results"), ElementsAre(std::to_string(results)));

  const std::string player = "p_1000000000000";
  const core::PageRequest first{.limit = 20};
  const core::PageRequest old{"H1800000000500.0.t", 20};
  const core::PageRequest low{fmt::format("L{}.900.p", ask("SELECT rating FROM totals WHERE game = 'weiqian' "
                                                           "ORDER BY rating LIMIT 1 OFFSET 50")
                                                           .at(0)),
                              20};
  const core::Instant lately(Duration(1'800'000'000'000 + results / 2 - 50));
  const auto full = [](const auto& page) { return page.value().entries.size() == 20; };
  const std::vector<std::tuple<const char*, int, std::function<bool(Database&)>>> questions{
      {"stats", 12, [&](Database& db) { return SqlQueryStore(db).totals(player, "weiqian").value().games > 0; }},
      {"replay", 30,
       [&](Database& db) {
         return std::get<core::ArchivedGame>(find_replay(db, "t_1000000000000")).names.size() == 2;
       }},
      {"leaderboard, first page", 200,
       [&](Database& db) { return full(SqlQueryStore(db).leaderboard("weiqian", first)); }},
      {"leaderboard, near the end", 200,
       [&](Database& db) { return full(SqlQueryStore(db).leaderboard("weiqian", low)); }},
      {"the result log", 300, [&](Database& db) { return SqlQueryStore(db).results(results / 4, 20).size() == 20; }},
      {"the feed, late", 300, [&](Database& db) { return full(read_feed(db, {.after = results / 3, .limit = 20})); }},
      {"the feed of a rare game, to its end", 300,
       [&](Database& db) {
         return read_feed(db, {190, 20, "thirteen"}).value().read_to == results / 2;
       }},
      {"the feed since lately", 450, [&](Database& db) { return full(read_feed(db, {.limit = 20, .since = lately})); }},
      {"history, first page", 450, [&](Database& db) { return full(SqlQueryStore(db).history(player, {}, first)); }},
      {"history, near the end", 450, [&](Database& db) { return full(SqlQueryStore(db).history(player, {}, old)); }},
      {"history, a rare game", 450,
       [&](Database& db) { return full(SqlQueryStore(db).history(player, "thirteen", first)); }}};

  // PostgreSQL plans differently once it has statistics, which it gathers by itself. SQLite never has any here.
  for (const bool analysed : on_postgres() ? std::vector{false, true} : std::vector{false}) {
    if (analysed) execute("ANALYZE players, results, totals, rulesets, replays, game_results, standings");
    Probe probe(connect());
    for (const auto& [name, most_pages, lookup] : questions) {
      const std::int64_t pages = probe.pages_touched_by(lookup);
      EXPECT_TRUE(pages > 0 && pages <= most_pages) << name << " touched " << pages << " pages";
      if (asked != nullptr) fmt::print("{:>5} pages  {}{}\n", pages, name, analysed ? " (analysed)" : "");
    }
    const std::string plans = probe.plans();
    // SQLite reads `batch` as one CONSTANT ROW.
    EXPECT_THAT(plans,
                ::testing::Not(::testing::ContainsRegex("SCAN [^bC]|TEMP B-TREE|AUTOMATIC|Seq Scan|Sort|Bitmap")));
    for (const char* index : {"totals_by_rating ", "results_by_player ", "results_by_player_and_game ",
                              "game_results_by_game ", "game_results_by_time "}) {
      EXPECT_THAT(plans, HasSubstr(index));
    }
  }
}

}  // namespace
}  // namespace weiqian::store::testing
