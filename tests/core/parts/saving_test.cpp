#include "server/core/tables/parts/durability.hpp"
#include "server/core/tables/state/header.hpp"
#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

using core::Change;
using core::Urgency;
using Kind = core::TableWrite::Kind;

struct SavingTest : PartTest {
  core::PendingWrite next_write() const {
    return durability.next_write([this] { return core::live_header(table, {}); }, results, now);
  }

  core::TableState table = table_for(3);
  core::Durability durability{table, false};
  core::Results results{table};
  core::Instant now{1000h};
};

TEST_F(SavingTest, LetsOnlyRepeatableMovesRunAheadAndOnlySoFar) {
  EXPECT_EQ(durability.changed(Change::repeatable_move, now), Urgency::behind);
  EXPECT_EQ(durability.changed(Change::repeatable_move, now + 100ms), Urgency::behind);
  EXPECT_EQ(durability.changed(Change::repeatable_move, now + 101ms), Urgency::awaited);
  durability.saved(next_write().progress);
  EXPECT_EQ(durability.changed(Change::repeatable_move, now + 1h), Urgency::behind);
  EXPECT_EQ(durability.changed(Change::move, now + 1h), Urgency::awaited);
}

TEST_F(SavingTest, WritesOnlyWhatHasChanged) {
  start(table);
  durability.changed(Change::header, now);
  const core::PendingWrite first = next_write();
  EXPECT_EQ(first.write.kind, Kind::create);
  EXPECT_TRUE(first.write.header);
  move_once(table);
  durability.changed(Change::move, now);
  durability.saved(first.progress);
  EXPECT_FALSE(durability.all_saved());

  const core::TableWrite second = next_write().write;
  EXPECT_EQ(second.kind, Kind::update);
  EXPECT_FALSE(second.header);
  EXPECT_EQ(first.write.moves + second.moves, table.play.moves());
}

TEST_F(SavingTest, StoresATableBeforeItArchivesItWithItsResult) {
  start(table);
  table.play.halt(games::endings::expired);
  durability.changed(Change::header, now);
  EXPECT_FALSE(next_write().write.result);
  durability.saved(next_write().progress);
  EXPECT_FALSE(durability.all_saved());
  EXPECT_EQ(next_write().write.kind, Kind::archive);
  EXPECT_EQ(next_write().write.result.value().reason, "expired");
}

TEST_F(SavingTest, GivesEachPersonOneResultAndTheGameOne) {
  start(table);
  table.play.forfeit(SeatSet::only(0), LeaveReason::idle);
  results.add_forfeit({.id = "p0", .cooldown = {1, now}}, now);
  EXPECT_FALSE(results.whole());
  table.play.forfeit(SeatSet::only(2), LeaveReason::quit);
  results.add_finish({.id = "p1"}, now);
  results.end(now + 1s);

  EXPECT_EQ(results.unsaved().at(0).reason, "idle");
  EXPECT_EQ(results.unsaved().at(0).cooldown.value().strikes, 1);
  EXPECT_THAT(results.saved(1), testing::ElementsAre("p0"));
  EXPECT_EQ(results.unsaved().at(0).won, true);
  EXPECT_FALSE(results.unsaved().at(0).played_to_end);

  const core::GameResult whole = results.whole().value();
  EXPECT_EQ(whole.ended_at, now + 1s);
  using Standing = core::GameResult::Standing;
  EXPECT_THAT(whole.standings, testing::ElementsAre(Standing{0, "p0", "Name 0", 0, {}, false, LeaveReason::idle},
                                                    Standing{1, "p1", "Name 1", 0, 1, true, {}},
                                                    Standing{2, "p2", "Name 2", 0, {}, false, LeaveReason::quit}));
}

TEST_F(SavingTest, LogsNoResultForAGameAgainstBots) {
  table = table_for(1, 2, Mode::solo);
  start(table);
  table.play.halt(games::endings::abandoned);
  EXPECT_FALSE(results.whole());
}

}  // namespace
}  // namespace weiqian::test
