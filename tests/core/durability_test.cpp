#include "games/kit/replay.hpp"
#include "tests/core/support/core_test.hpp"

namespace weiqian::test {
namespace {

using core::Lane;

std::vector<Peer*> all_back(Rig& rig, const std::vector<Peer*>& before) {
  std::vector<Peer*> seats;
  for (const Peer* peer : before) {
    seats.push_back(&rig.again(*peer));
    seats.back()->send(resume_request(*peer));
  }
  return seats;
}

TEST(Crash, LosesOnlyPlainThrowsWhichComeOutTheSame) {
  Rig rig;
  const auto before = rig.online_table(2);
  throw_in_turn(before, 10);
  rig.pass(100ms);
  throw_in_turn(before, 3);
  rig.now += 1h;
  rig.crash_and_restart();

  const auto after = all_back(rig, before);
  EXPECT_EQ(after[0]->last("table")["epoch"], 2);
  EXPECT_EQ(next_throw(*after[0])["turn"], 11);
  EXPECT_GT(next_throw(*after[0])["timeout_ms"], 59'900);
  throw_in_turn(after, 3);
  for (std::size_t index = 0; index < 3; ++index) {
    EXPECT_EQ(after[0]->all("rolled")[index]["dice"], before[0]->all("rolled")[10 + index]["dice"]);
  }
  throw_in_turn(after);
  EXPECT_NO_THROW(games::check_replay(after[0]->ask({{"type", "replay"}, {"table", table_of(*after[0])}}),
                                      games::Registry(games::bundled())));
}

TEST(Crash, ATableThatComesBackIsNotWrittenAgainAndItsClockRunsWithNobodyThere) {
  Rig rig;
  throw_in_turn(rig.online_table(2), 3);
  rig.pass(100ms);
  const std::size_t writes = rig.store.writes;
  rig.crash_and_restart();
  rig.pass(rig.settings.idle_timeout - 1s);
  EXPECT_EQ(rig.store.writes, writes);
  rig.pass(2s);
  EXPECT_EQ(rig.store.archive.size(), 1U);
}

TEST(Crash, KeepsAnOpenTableItsCodeItsReadinessAndAuto) {
  Rig rig;
  Peer& host = rig.guest("Host");
  host.send({{"type", "create"}, {"mode", "private"}, {"ruleset", "short"}});
  host.send({{"type", "ready"}, {"entropy", "kept"}});
  host.send({{"type", "auto"}, {"on", true}});
  rig.crash_and_restart();

  Peer& guest = rig.guest("Guest");
  const Json table = guest.ask({{"type", "join"}, {"code", host.last("table")["code"]}});
  EXPECT_EQ(table["commitment"], host.last("table")["commitment"]);
  EXPECT_EQ(table["ruleset"]["id"], "short");
  EXPECT_EQ(table["seats"][0]["auto"], true);
  guest.send(bare("ready"));
  rig.again(host).send(bare("start"));
  EXPECT_EQ(guest.last("started")["entropy"][0], "kept");
}

TEST(Crash, ARecordThatReplaysDifferentlyIsReportedWithoutItsCards) {
  Rig rig;
  const auto seats = rig.online_table(2, "thirteen");
  const Json cards = seats[0]->last("dealt")["cards"];
  seats[0]->send({{"type", "arrange"},
                  {"front", Json(cards.begin(), cards.begin() + 3)},
                  {"middle", Json(cards.begin() + 3, cards.begin() + 8)},
                  {"back", Json(cards.begin() + 8, cards.end())}});
  std::string& moves = rig.store.live.at(table_of(*seats[0])).moves;
  moves.replace(moves.rfind("\n0 "), 3, "\n1 ");
  rig.crash_and_restart();
  EXPECT_THAT(rig.observer.complaints, testing::ElementsAre(testing::EndsWith("move 2 does not replay")));
  EXPECT_EQ(rig.store.aside.size(), 1U);
}

TEST(Crash, AHeaderFromANewerReleaseIsSetAsideOnceTheStoreAnswers) {
  Rig rig;
  const std::string table = table_of(*rig.online_table(2).front());
  std::string& header = rig.store.live.at(table).header;
  header.replace(header.find(R"("format":1)"), 10, R"("format":9)");
  const std::string stored = header;
  rig.failing_lanes = {core::Lane::journal};
  rig.crash_and_restart();
  rig.failing_lanes.clear();
  rig.pass(1s);
  EXPECT_EQ(rig.store.aside.at(table).header, stored);
  EXPECT_THAT(rig.observer.complaints, testing::ElementsAre(HasSubstr("needs a newer release")));
}

TEST(Journal, NobodySeesAForfeitOrTheEndBeforeItIsStored) {
  Rig rig;
  const auto seats = rig.online_table(2);
  rig.stuck_lanes = {Lane::journal};
  EXPECT_EQ(seats[0]->outcome(bare("leave")), "no reply");
  EXPECT_EQ(seats[1]->outcome(resume_request(*seats[1])), "no reply");
  EXPECT_FALSE(seats[1]->heard("left"));
  rig.stuck_lanes = {};
  rig.pass(1s);
  EXPECT_TRUE(seats[0]->heard("ok"));
  EXPECT_TRUE(seats[1]->heard("game_over"));
  EXPECT_EQ(seats[1]->inbox.back()["type"], "recorded");
}

TEST(Journal, PlayRunsNoMoreThanATenthOfASecondAheadAndNobodyIsKickedMeanwhile) {
  Rig rig;
  const auto seats = rig.online_table(2);
  rig.failing_lanes = {Lane::journal};
  throw_in_turn(seats, 1);
  rig.pass(101ms);
  throw_in_turn(seats, 1);
  rig.pass(10min);
  EXPECT_EQ(seats[0]->all("rolled").size(), 1U);
  EXPECT_FALSE(rig.server->takes_players());
  EXPECT_EQ(rig.guest("New").outcome(bare("queue")), "unavailable");

  rig.failing_lanes = {};
  rig.pass(59s);
  EXPECT_EQ(seats[0]->all("rolled").size(), 2U);
  EXPECT_FALSE(seats[0]->heard("left"));
  EXPECT_TRUE(rig.server->takes_players());
}

TEST(Journal, PlainThrowsShareAWrite) {
  Rig rig;
  const auto first = rig.online_table(2);
  const auto second = rig.online_table(2);
  const std::size_t writes = rig.store.writes;
  throw_in_turn(first, 20);
  throw_in_turn(second, 20);
  rig.pass(1s);
  EXPECT_EQ(rig.store.writes, writes + 1);
}

TEST(Outage, SeatedPlayersComeBackWithoutTheDatabaseButOthersCannot) {
  Rig rig;
  const auto before = rig.online_table(2);
  const Peer& unseated = rig.guest("Unseated");
  rig.failing_lanes = {Lane::players, Lane::reads};
  rig.crash_and_restart();

  const auto after = all_back(rig, before);
  EXPECT_EQ(after[0]->outcome(bare("stats")), "unavailable");
  EXPECT_EQ(rig.again(unseated).last("error")["code"], "unavailable");
  EXPECT_EQ(rig.connect().outcome({{"type", "hello"}, {"token", before[0]->id + ".forged"}}), "unavailable");
  throw_in_turn(after);
  EXPECT_TRUE(after[0]->heard("game_over"));
}

TEST(Outage, ARevokedTokenStaysRevoked) {
  Rig rig;
  const auto seats = rig.online_table(2);
  EXPECT_EQ(seats[0]->outcome(bare("logout")), "ok");
  rig.pass(1s);
  rig.failing_lanes = {Lane::players};
  rig.crash_and_restart();
  EXPECT_FALSE(rig.again(*seats[0]).heard("welcome"));
}

TEST(Stop, StoresEveryThrowAndClosesWith1001) {
  Rig rig;
  const auto seats = rig.online_table(2);
  throw_in_turn(seats, 5);
  rig.server->stop(rig.now);
  EXPECT_FALSE(rig.server->takes_players());
  rig.pass(20ms);
  EXPECT_TRUE(rig.server->stopped());
  EXPECT_EQ(seats[0]->closed, CloseCode::going_away);
  rig.crash_and_restart();
  EXPECT_EQ(next_throw(*all_back(rig, seats)[0])["turn"], 6);
}

TEST(Stop, DoesNotWaitForEverOnAStuckStore) {
  Rig rig;
  throw_in_turn(rig.online_table(2), 1);
  rig.stuck_lanes = {Lane::journal};
  rig.server->stop(rig.now);
  rig.pass(4s);
  EXPECT_TRUE(rig.server->stopped());
}

TEST(Archive, HoldsNoTokenAndNoName) {
  Rig rig;
  const auto seats = rig.online_table(2);
  throw_in_turn(seats);
  const std::string& header = rig.store.archive.at(table_of(*seats[0])).table.header;
  for (const auto& [hash, player] : rig.store.tokens) EXPECT_THAT(header, testing::Not(HasSubstr(hash)));
  EXPECT_THAT(header, testing::Not(HasSubstr("Player 0")));
  EXPECT_EQ(seats[0]->outcome(bare("delete_account")), "ok");
  EXPECT_EQ(seats[1]->ask({{"type", "replay"}, {"table", table_of(*seats[1])}})["seats"][0]["name"], "(deleted)");
}

}  // namespace
}  // namespace weiqian::test
