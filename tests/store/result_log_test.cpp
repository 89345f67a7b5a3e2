// What the contract cannot see of the result log: commits that race, older programs, and the operator's commands.

#include <fmt/format.h>

#include <atomic>

#include "server/store/data_directory.hpp"
#include "server/store/repositories/results/results.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

/// It names no player, since writers who share one take turns anyway.
core::TableWrite logged_alone(const core::TableId& table) {
  return {.id = table, .epoch = 1, .kind = Kind::discard, .result = core::GameResult{.table = table}};
}

TEST_P(StoreTest, APollerMissesNoResultAndSeesNoneTwiceWhileWritersRace) {
  constexpr int writers = 4;
  constexpr int games_each = 50;
  std::atomic<int> writing = writers;
  Texts seen;
  in_parallel(writers + 1, [&](int number) {
    if (number < writers) {
      SqlStore own(connect(), options.log);
      for (int game = 0; game < games_each; ++game)
        EXPECT_NO_THROW(own.write({logged_alone(fmt::format("{}-{}", number, game))}, noon));
      --writing;
      return;
    }
    for (std::int64_t cursor = 0;;) {
      const bool all_written = writing == 0;
      const auto page = store.results(cursor, 7);
      for (const core::LoggedResult& entry : page) seen.push_back(entry.result.table);
      if (page.empty() && all_written) return;
      if (!page.empty()) cursor = page.back().number;
    }
  });
  EXPECT_EQ(std::ssize(seen), writers * games_each);
  EXPECT_EQ(seen, logged_tables(store));
  EXPECT_THAT(logged(), IsEmpty());
}

class PostgresTest : public StoreTest {};
INSTANTIATE_TEST_SUITE_P(, PostgresTest, ::testing::Values(Dialect::postgresql));

TEST_P(PostgresTest, ANodeThatStallsBeforeItsCommitHoldsUpNobodyAndIsLoggedAfterThem) {
  const core::TableWrite slow = logged_alone("slow");
  Transaction stalled(*database);
  store_results(*database, result_batches({&slow}, noon));
  store.write({logged_alone("quick")}, noon);
  const std::int64_t cursor = store.results(0, 5).at(0).number;
  stalled.commit();
  EXPECT_EQ(store.results(cursor, 5).at(0).result.table, "slow");
}

TEST_P(StoreTest, AGameThatTheFirstReleaseArchivesAfterTheMigrationIsLogged) {
  core::TableWrite forfeit = opened("t");
  forfeit.results = {{1, "bob", "", "weiqian", "online", true, 2, "quit", 4, std::nullopt, false, false, noon - 1s}};
  store.write({forfeit}, noon);
  EXPECT_THAT(logged_tables(store), IsEmpty());
  store.write({archived("t", {result_of(0, "ann", true)})}, noon);  // With no GameResult, as it writes them.
  const core::GameResult expected{
      "t",
      "weiqian",
      "online",
      true,
      noon,
      "finished",
      {{0, "ann", "Guest ann", 300, 1, true}, {1, "bob", "Guest bob", 4, std::nullopt, false, LeaveReason::quit}}};
  EXPECT_EQ(store.results(0, 5).at(0).result, expected);
}

TEST_P(StoreTest, TheResultLogFollowsRenamesAndOutlastsPruning) {
  core::TableWrite unranked = ann_beats_bob("t");
  unranked.results.back().ranked = false;
  store.write({unranked}, noon);
  rename(admin, "ann", "金花", noon);
  ASSERT_EQ(prune_replays(admin, noon + 24h), 1);
  ASSERT_EQ(prune_guests(admin, noon + 24h), 1);
  core::GameResult expected = *unranked.result;
  expected.standings.at(0).name = "金花";
  expected.standings.at(1).name = "";
  EXPECT_EQ(store.results(0, 5).at(0).result, expected);
  EXPECT_THAT(ask("SELECT bot_name FROM standings WHERE bot_name IS NOT NULL"), ElementsAre("机器人"));
}

TEST_P(PostgresTest, ACursorHoldsThroughABackupAndAnImport) {
  execute("DELETE FROM players; DELETE FROM tokens");
  Options restored = options;
  std::filesystem::create_directory(restored.data_directory /= "restored");
  const auto file = open_sqlite(options.data_directory / database_file);
  SqlStore original(std::make_unique<SqliteDatabase>(*file), options.log);
  original.add_guests({{"ann", "Guest ann", "a"}, {"bob", "Guest bob", "b"}}, noon);
  original.write({ann_beats_bob("z"), ann_beats_bob("a")}, noon);
  const std::int64_t cursor = original.results(0, 1).at(0).number;

  Admin source({.data_directory = options.data_directory});
  back_up_to_file(source, restored.data_directory / database_file);
  Admin importer(restored);
  import_sqlite(importer);
  store.write({ann_beats_bob("m")}, noon);
  EXPECT_THAT(logged_tables(store), ElementsAre("z", "a", "m"));
  EXPECT_EQ(store.results(cursor, 1).at(0).result, ann_beats_bob("a").result);
}

}  // namespace
}  // namespace weiqian::store::testing
