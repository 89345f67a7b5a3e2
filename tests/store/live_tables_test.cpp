#include <random>

#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

TEST_P(StoreTest, LiveTablesComeBackOldestFirstAndLeaveNoMoveLog) {
  store.write({opened("z", "1")}, noon);
  store.write({opened("a"), opened("over"), opened("unplayed"), moved("z", 1, "23")}, noon + 1s);
  store.write({archived("over", {result_of(0, "ann", true)}), {"unplayed", 1, Kind::discard}}, noon + 2s);
  EXPECT_THAT(reopened(store), ElementsAre("z 2 123", "a 2 "));
  store.write({moved("z", 3, "4", 2)}, noon + 3s);
  EXPECT_THAT(reopened(store), ElementsAre("z 3 1234", "a 3 "));
  EXPECT_THAT(ask("SELECT id FROM replays"), ElementsAre("over"));
  EXPECT_THAT(ask("SELECT 1 FROM move_log"), IsEmpty());
}

TEST_P(StoreTest, TheMoveLogStaysShortAndLosesNothingWhenAFoldIsCutShort) {
  constexpr std::size_t tables = 600;  // A fold of these takes three writes.
  constexpr std::size_t tables_per_write = 100;
  std::map<core::TableId, std::string> played;
  std::mt19937 random(3);
  std::size_t next = 0;
  const auto write_some = [&] {
    std::vector<core::TableWrite> writes;
    while (writes.size() < tables_per_write) {
      const auto [table, is_new] = played.try_emplace(std::to_string(next++ % tables));
      const std::string more(random() % 2000, static_cast<char>('a' + next % 26));
      writes.push_back(is_new ? opened(table->first, more) : moved(table->first, table->second.size(), more));
      table->second += more;
    }
    store.write(writes, noon);
  };
  const auto folded = [&] { return ask("SELECT sum(length(moves)) FROM live_tables"); };
  for (int write = 0; write < 30; ++write) write_some();
  EXPECT_LT(ask("SELECT id FROM move_log").size(), 10U);
  for (const Texts before = folded(); folded() == before && next < 100 * tables_per_write;) write_some();

  std::map<core::TableId, std::string> found;
  for (const auto& table : SqlStore(connect(), options.log).reopen_tables()) found[table.id] = table.moves;
  EXPECT_TRUE(found == played);
}

TEST_P(StoreTest, AStartRewritesFewRowsAndYetNoEpochComesTwice) {
  constexpr std::size_t tables = 1000;
  std::vector<core::TableWrite> writes;
  while (writes.size() < tables) writes.push_back(opened(std::to_string(writes.size()), "12"));
  store.write(writes, noon);
  const auto expect_a_start_in = [&](SqlStore& starting, core::Epoch epoch) {
    const std::vector<core::StoredTable> found = starting.reopen_tables();
    EXPECT_EQ(found.size(), tables);
    for (const core::StoredTable& table : found) {
      ASSERT_EQ(std::pair(table.epoch, table.moves), std::pair(epoch, std::string("12"))) << table.id;
    }
  };
  SqlStore crashed(connect(), options.log);
  expect_a_start_in(crashed, 2);
  expect_a_start_in(store, 3);
  const Texts behind = ask("SELECT id FROM live_tables WHERE epoch = 1");
  ASSERT_GT(behind.size(), 2U);

  const core::StoredTable woken = store.wake_tables({{behind[0], 3}}).at(0);
  EXPECT_EQ(std::pair(woken.epoch, woken.moves), std::pair(core::Epoch{4}, std::string("12")));
  store.set_aside(behind[1], 3, "damaged");
  EXPECT_THAT(ask("SELECT id FROM set_aside_tables WHERE epoch = 3 AND length(moves) = 2"), ElementsAre(behind[1]));
  EXPECT_THAT(ask("SELECT id FROM live_tables WHERE epoch <> 3"), ElementsAre(behind[0]));
}

TEST_P(StoreTest, WritesFinishTheFoldThatAStartBegan) {
  std::vector<core::TableWrite> writes;
  while (writes.size() < 700) writes.push_back(opened(std::to_string(writes.size()), "12"));
  store.write(writes, noon);
  store.reopen_tables();
  for (const char* table : {"new", "newer"}) store.write({opened(table, "")}, noon);
  EXPECT_EQ(ask("SELECT id FROM live_tables WHERE epoch = 2 AND length(moves) = 2").size(), writes.size());
  EXPECT_EQ(ask("SELECT id FROM move_log").size(), 2U);
}

TEST_P(StoreTest, ATornRowOfTheMoveLogTakesOnlyItsOwnTablesBack) {
  store.write({opened("hurt", "1"), opened("whole", "1")}, noon);
  store.write({moved("hurt", 1, "2")}, noon);
  execute("UPDATE move_log SET entries = substr(entries, 1, 9) WHERE id = (SELECT max(id) FROM move_log)");
  store.write({moved("hurt", 2, "3"), moved("whole", 1, "2")}, noon);
  EXPECT_THAT(reopened(store), ElementsAre("hurt 2 1", "whole 2 12"));
  EXPECT_THAT(logged(), ElementsAre(HasSubstr("a row of the move log is unreadable")));
}

}  // namespace
}  // namespace weiqian::store::testing
