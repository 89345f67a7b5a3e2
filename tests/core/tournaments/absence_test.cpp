// Entrants who are asleep, late or busy hold up no round.

#include "tests/core/support/tournament_test.hpp"

namespace weiqian::test {
namespace {

TEST_F(TournamentTest, ASeatThatIsNotReadyForfeitsThoughItsPlayerIsConnected) {
  create({{"table_size", 3}}, 6);
  start();
  at(0, 0).send(bare("ready"));
  at(0, 2).send(bare("ready"));
  rig.pass(rig.settings.ready_timeout + 2s);
  EXPECT_EQ(at(0, 0).last("left")["seat"], 1);
  EXPECT_EQ(at(0, 0).last("left")["reason"], "no_show");
  EXPECT_TRUE(at(0, 0).heard("started"));
  for (const Seat seat : SeatSet::first(3)) {
    EXPECT_EQ(you(at(1, seat))["status"], "out");
    EXPECT_EQ(you(at(1, seat))["missed"], 1);
  }
}

TEST_F(TournamentTest, UnderAutoTheServerPlaysForWhoeverSleepsOrStopsOrIsBusy) {
  create({{"table_size", 3}, {"idle", "auto"}, {"break_ms", 0}, {"idle_timeout_ms", 5000}}, 5);
  Peer& busy = enter();
  busy.send({{"type", "create"}, {"mode", "private"}});
  start();
  for (const auto& [player, peer] : peers) {
    if (peer != &busy && peer->connection % 2 == 0) peer->send(bare("ready"));
  }
  for (int minutes = 0; minutes < 60 && !latest()->tournament.ended(); ++minutes) rig.pass(1min);
  EXPECT_EQ(latest()->tournament.status, core::TournamentStatus::over);
  ASSERT_EQ(rig.store.result_log.size(), 3U);
  for (const core::LoggedResult& entry : rig.store.result_log) {
    for (const core::GameResult::Standing& standing : entry.result.standings) EXPECT_TRUE(standing.rank);
  }
  EXPECT_EQ(busy.all("table").size(), 1U);
  EXPECT_FALSE(busy.ask(bare("history"))["entries"].empty());
}

TEST_F(TournamentTest, WhoeverHasTheirSeatPlayedForThemWatchesItOnceTheyAreFree) {
  create({{"idle", "auto"}}, 2);
  Peer& busy = enter();
  busy.send({{"type", "create"}, {"mode", "private"}});
  start();
  const Json resume{{"type", "resume"}, {"table", round().tables.at(0).id}};
  EXPECT_EQ(busy.ask(resume)["code"], "already_playing");

  busy.send(bare("leave"));
  EXPECT_EQ(busy.ask(resume)["you"], Json::array());
  for (int minutes = 0; minutes < 60 && !latest()->tournament.ended(); ++minutes) rig.pass(1min);
  EXPECT_EQ(busy.last("game_over")["table"], resume["table"]);
}

TEST_F(TournamentTest, AGameWithOthersForfeitsTheSeatAndAnyOtherOccupationEnds) {
  create({{"table_size", 4}}, 0);
  Peer& dormant = enter();
  dormant.send({{"type", "create"}, {"mode", "solo"}});
  dormant.drop();
  rig.pass(5min);
  ASSERT_EQ(rig.server->gauges().dormant_tables, 1U);
  Peer& host = enter();
  Peer& alone = enter();
  Peer& queued = enter();
  host.send({{"type", "create"}, {"mode", "private"}});
  alone.send({{"type", "create"}, {"mode", "solo"}});
  queued.send(bare("queue"));
  start();
  rig.pass(1s);

  const std::string table = round().tables.at(0).id;
  EXPECT_EQ(alone.last("game_over")["reason"], "abandoned");
  EXPECT_EQ(table_of(alone), table);
  EXPECT_EQ(table_of(queued), table);
  EXPECT_TRUE(rig.server->gauges().queued.empty());
  EXPECT_EQ(host.ask(bare("history"))["entries"].at(0)["reason"], "no_show");
  rig.crash_and_restart();
  EXPECT_EQ(reconnect(dormant).last("welcome")["table"], table);
  EXPECT_EQ(reconnect(host).last("welcome")["table"], table_of(host));
  EXPECT_NE(table_of(host), table);
}

TEST_F(TournamentTest, ASwissTakesLatecomersAndLeavesOutWhoeverMissedARoundUntilTheyAreBack) {
  create({{"format", "swiss"}, {"rounds", 3}, {"table_size", 2}, {"break_ms", nullptr}}, 2);
  start();
  Peer& present = at(0, 0);
  Peer& sleeper = at(0, 1);
  present.send(bare("ready"));
  sleeper.drop();
  rig.pass(1h);
  EXPECT_EQ(latest()->tournament.rounds.size(), 1U);
  EXPECT_EQ(you(present)["score"], 100);
  EXPECT_EQ(you(enter())["score"], 0);

  start();
  EXPECT_THAT(round().tables.at(0).players, testing::Not(testing::Contains(sleeper.id)));
  EXPECT_TRUE(round().byes.empty());
  play_round();
  Peer& back = reconnect(sleeper);
  rig.pass(3s);
  EXPECT_EQ(you(back)["status"], "waiting");
  EXPECT_EQ(you(back)["missed"], 1);

  start();
  rig.pass(1s);
  EXPECT_EQ(you(*peers.at(round().byes.at(0)))["status"], "bye");
  EXPECT_EQ(rig.guest("Too late").ask(entry())["reason"], "entry_closed");
  play_round();
  EXPECT_EQ(back.last("tournament")["status"], "over");
}

TEST_F(TournamentTest, WhoeverIsBackBeforeTheirTableEndsIsInTheNextRound) {
  create({{"format", "swiss"}, {"table_size", 3}, {"break_ms", 0}}, 3);
  start();
  at(0, 0).send(bare("ready"));
  at(0, 1).send(bare("ready"));
  rig.pass(rig.settings.ready_timeout + 1s);
  reconnect(at(0, 2));
  at(0, 1).send(bare("leave"));
  rig.pass(2s);
  EXPECT_EQ(latest()->tournament.rounds.size(), 2U);
  EXPECT_EQ(round().tables.at(0).players.size(), 3U);
}

}  // namespace
}  // namespace weiqian::test
