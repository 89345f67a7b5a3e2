// Entering a tournament, and what its entrants are told.

#include "tests/core/support/tournament_test.hpp"

namespace weiqian::test {
namespace {

TEST_F(TournamentTest, APhoneIsToldEachStepFromEntryToItsPlace) {
  create({{"table_size", 2}}, 4);
  rig.pass(2s);
  const Json open = peers.begin()->second->last("tournament");
  EXPECT_EQ(open["entrants"], 4);
  EXPECT_EQ(open["rounds"], 2);
  EXPECT_EQ(open["you"]["status"], "waiting");

  start();
  Peer& winner = at(0, 0);
  Peer& loser = at(0, 1);
  EXPECT_EQ(winner.last("table")["tournament"], id);
  EXPECT_EQ(you(winner)["table"], table_of(winner));
  loser.send(bare("leave"));
  rig.pass(2s);
  EXPECT_EQ(you(winner)["status"], "through");
  EXPECT_EQ(you(loser)["status"], "out");
  EXPECT_EQ(loser.last("tournament")["tables_playing"], 1);
  EXPECT_EQ(loser.last("tournament")["watch"], round().tables[1].id);
  EXPECT_EQ(winner.ask(bare("rematch"))["reason"], "nothing_to_rematch");

  at(1, 1).send(bare("leave"));
  rig.pass(2s);
  EXPECT_THAT(winner.last("tournament")["next_round_in_ms"].get<int>(), testing::Gt(58'000));
  rig.pass(60s);
  EXPECT_EQ(loser.last("tournament")["final"], true);
  Peer& champion = at(0, 0);
  play_round();
  EXPECT_EQ(you(champion)["rank"], 1);
  EXPECT_EQ(you(loser)["rank"], 3);
  EXPECT_EQ(loser.last("tournament")["status"], "over");
  EXPECT_EQ(loser.last("tournament")["champions"], Json::array({champion.last("welcome")["player"]["name"]}));

  const Json game = loser.ask(bare("history"))["entries"].at(0);
  EXPECT_EQ(game["tournament"], id);
  EXPECT_EQ(game["round"], 1);
  EXPECT_EQ(loser.ask(bare("stats"))["games"], 0);
  EXPECT_EQ(loser.outcome(bare("queue")), "queued");
  Peer& back = reconnect(champion);
  EXPECT_EQ(back.last("welcome")["tournament"], nullptr);
  EXPECT_EQ(back.ask({{"type", "enter_tournament"}, {"tournament", id}})["you"]["rank"], 1);
}

TEST_F(TournamentTest, NewsComesOnceASecondAtMostAndOnlyWhenThereIsSome) {
  create(Json::object(), 0);
  const Peer& first = enter();
  for (int more = 0; more < 25; ++more) {
    enter();
    rig.pass(100ms);
  }
  rig.pass(1min);
  EXPECT_EQ(first.all("tournament").size(), 4U);
  EXPECT_EQ(first.last("tournament")["entrants"], 26);
}

TEST_F(TournamentTest, AServerRestsOnceItsTournamentHasEnded) {
  create(Json::object(), 0);
  EXPECT_TRUE(rig.server->next_deadline());
  director().cancel(latest());
  rig.pass(10s);
  EXPECT_FALSE(rig.server->next_deadline());
}

TEST_F(TournamentTest, EntryOutlivesTheConnectionAndIsToOneTournamentAtATime) {
  create({{"table_size", 2}}, 3);
  Peer& peer = enter();
  peer.drop();
  Peer& back = reconnect(peer);
  rig.pass(100ms);
  EXPECT_EQ(back.last("welcome")["tournament"], id);
  EXPECT_EQ(back.last("tournament")["entrants"], 4);
  EXPECT_EQ(back.ask(entry())["entrants"], 4);

  const Json other{{"type", "enter_tournament"},
                   {"code", director().create(settings_of(Json::object()), secrets, std::nullopt)->tournament.code}};
  EXPECT_EQ(back.ask(other)["reason"], "in_tournament");
  start();
  Peer& late = rig.guest("Late");
  EXPECT_EQ(late.ask(entry())["reason"], "entry_closed");
  EXPECT_EQ(late.ask({{"type", "enter_tournament"}, {"tournament", id}})["reason"], "not_entered");
  EXPECT_EQ(late.ask(bare("leave_tournament"))["reason"], "not_entered");

  Peer& loser = at(0, 1);
  play_round();
  const Json entered = loser.ask(other);
  rig.pass(70s);
  EXPECT_EQ(loser.last("tournament")["tournament"], entered["tournament"]);
}

TEST_F(TournamentTest, OnlyWrongCodesCountAsGuesses) {
  rig.settings.code_guesses = {2, 10min};
  rig.crash_and_restart();
  create({{"entry", "backend"}}, 0);
  Peer& peer = rig.guest("Ann");
  for (int tries = 0; tries < 5; ++tries) EXPECT_EQ(peer.ask(entry())["reason"], "invitation_only");
  const Json wrong{{"type", "enter_tournament"}, {"code", "2222 2222"}};
  EXPECT_EQ(peer.outcome(wrong), "no_such_tournament");
  EXPECT_EQ(peer.outcome(wrong), "no_such_tournament");
  EXPECT_EQ(peer.outcome(entry()), "rate_limited");

  director().enrol(latest(), {peer.id});
  rig.pass(1s);
  EXPECT_EQ(peer.last("tournament")["code"], nullptr);
}

TEST_F(TournamentTest, TheServerNeitherPlaysNorAdvisesInAGameOfSkill) {
  create({{"game", "thirteen"}}, 2);
  start();
  for (const auto& [player, peer] : peers) peer->send(bare("ready"));
  EXPECT_EQ(at(0, 0).ask(bare("hint"))["reason"], "ranked_game");
  EXPECT_EQ(at(0, 0).ask({{"type", "auto"}, {"on", true}})["reason"], "ranked_game");
}

TEST_F(TournamentTest, EveryEntrantMayWatch) {
  rig.settings.max_spectators = 1;
  rig.crash_and_restart();
  create({{"table_size", 3}}, 6);
  start();
  play_round();
  rig.pass(60s);
  int watching = 0;
  for (const auto& [player, peer] : peers) {
    const Json watch{{"type", "watch"}, {"table", peer->last("tournament")["watch"]}};
    if (you(*peer)["status"] == "out" && peer->outcome(watch) == "table") ++watching;
  }
  EXPECT_EQ(watching, 4);
}

}  // namespace
}  // namespace weiqian::test
