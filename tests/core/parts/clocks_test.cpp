#include "server/core/tables/parts/bot_driver.hpp"
#include "server/core/tables/parts/turn_clock.hpp"
#include "tests/core/support/part_test.hpp"

namespace weiqian::test {
namespace {

struct TurnClockTest : PartTest {
  core::TableState table = table_for(2);
  int times_up = 0;
  core::TurnClock clock{context, table, [this] { ++times_up; }};
};

TEST_F(TurnClockTest, TimesGettingReadyAndThenEachMove) {
  clock.restart();
  EXPECT_EQ(clock.left(), 10s);
  start(table);
  clock.restart();
  pass(59s);
  EXPECT_FALSE(clock.outdated());
  move_once(table);
  EXPECT_TRUE(clock.outdated());
  clock.restart();
  pass(59s);
  EXPECT_EQ(times_up, 0);
  pass(1s);
  EXPECT_EQ(times_up, 1);
}

TEST_F(TurnClockTest, StandsStillForADelayThatAMoveDoesNotCutShort) {
  start(table);
  clock.delay(4s);
  pass(1s);
  EXPECT_EQ(clock.left(), 60s);
  clock.restart();
  pass(62s);
  EXPECT_EQ(clock.left(), 1s);
  pass(1s);
  EXPECT_EQ(times_up, 1);
}

TEST_F(TurnClockTest, FollowsThePolicyAndNotTheMode) {
  start(table);
  table.policy.idle_timeout = 5min;
  clock.restart();
  EXPECT_EQ(clock.left(), 5min);
  table.policy.timed = false;
  clock.restart();
  EXPECT_EQ(clock.left(), std::nullopt);
}

struct BotDriverTest : PartTest {
  BotDriverTest() { start(table); }

  core::TableState table = table_for(1, 2, Mode::solo, "thirteen");
  core::OutputGate gate{context};
  std::vector<Seat> moved;
  core::BotDriver bots{context, table, gate, [this](Seat seat, const Json& request) {
                         table.play.play(SeatSet::only(seat), request);
                         moved.push_back(seat);
                       }};
};

TEST_F(BotDriverTest, PausesAndThenThinksOnceForEachBot) {
  bots.wake();
  pass(999ms);
  EXPECT_THAT(jobs, testing::IsEmpty());
  pass(1ms);
  bots.wake();
  pass(1s);
  EXPECT_EQ(jobs.size(), 2);
  finish_jobs();
  EXPECT_THAT(moved, testing::ElementsAre(1, 2));
}

TEST_F(BotDriverTest, TriesAgainAfterABusyWorkerButNotAfterAStop) {
  bots.wake();
  pass(1s);
  finish_jobs(false);
  pass(250ms);
  EXPECT_EQ(jobs.size(), 2);
  bots.stop();
  finish_jobs();
  EXPECT_THAT(moved, testing::IsEmpty());
}

TEST_F(BotDriverTest, WaitsWhileTheTableIsHeldUp) {
  gate.hold_for(1);
  bots.wake();
  pass(1s);
  EXPECT_THAT(jobs, testing::IsEmpty());
}

}  // namespace
}  // namespace weiqian::test
