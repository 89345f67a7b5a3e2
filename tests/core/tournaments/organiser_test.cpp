// What an organiser orders, and asks beforehand.

#include "server/core/tournaments/estimate.hpp"
#include "tests/core/support/tournament_test.hpp"

namespace weiqian::test {
namespace {

TEST_F(TournamentTest, ATableThatIsEndedStandsAsItIs) {
  create({{"table_size", 3}}, 3);
  start();
  const std::vector<Peer*> seats{&at(0, 0), &at(0, 1), &at(0, 2)};
  for (Peer* peer : seats) peer->send(bare("ready"));
  throw_in_turn(seats, 4);
  const Json scores = seats[0]->ask(bare("overview"))["scores"];
  director().end_table(latest(), table_of(*seats[0]));
  rig.pass(2s);

  const Json over = seats[0]->last("game_over");
  EXPECT_EQ(over["reason"], "adjudicated");
  for (const Json& standing : over["standings"]) EXPECT_EQ(standing["score"], scores[standing["seat"].get<Seat>()]);
  EXPECT_EQ(you(*seats.at(over["leader"]))["rank"], 1);
  EXPECT_EQ(seats[0]->ask({{"type", "replay"}, {"table", over["table"]}})["result"]["standings"], over["standings"]);
}

TEST_F(TournamentTest, ATableThatCannotBeReadCanBeEndedToo) {
  create(Json::object(), 2);
  start();
  rig.store.live.begin()->second.header = "damaged";
  rig.crash_and_restart();
  rig.pass(1min);
  EXPECT_TRUE(rig.store.live.empty());
  director().end_table(latest(), round().tables[0].id);
  rig.pass(1s);
  EXPECT_EQ(latest()->tournament.status, core::TournamentStatus::over);
}

TEST_F(TournamentTest, WhoeverIsRemovedBannedOrWithdrawsForfeitsTheirGame) {
  create({{"table_size", 5}}, 5);
  start();
  director().remove(latest(), at(0, 1).id);
  EXPECT_EQ(at(0, 2).outcome(bare("leave_tournament")), "ok");
  rig.store.players.at(at(0, 3).id).banned = true;
  rig.server->announced(rig.now, core::control::Removed{at(0, 3).id});
  rig.pass(2s);

  EXPECT_EQ(at(0, 0).all("left").size(), 3U);
  EXPECT_EQ(you(at(0, 1))["status"], "removed");
  EXPECT_EQ(at(0, 1).ask(entry())["you"]["status"], "removed");
  EXPECT_EQ(reconnect(at(0, 2)).last("welcome")["tournament"], nullptr);
  EXPECT_EQ(latest()->standings.size(), 3U);
}

TEST_F(TournamentTest, TheDrawLeavesOutThoseWhoWereBannedOrDeletedUnheard) {
  create(Json::object(), 1);
  rig.store.players.at(enter().id).banned = true;
  rig.store.delete_player(enter().id);
  EXPECT_EQ(reason_for([&] { start(); }), "too_few_entrants");
  enter();
  start();
  EXPECT_EQ(round().tables.at(0).players.size(), 2U);
}

TEST_F(TournamentTest, CallingItOffEndsItsTablesEvenOnAServerThatWasDown) {
  create({{"table_size", 2}}, 4);
  start();
  rig.server.reset();
  director().cancel(latest());
  rig.crash_and_restart();
  rig.pass(1s);
  EXPECT_TRUE(rig.store.live.empty());
  EXPECT_EQ(rig.store.result_log.at(1).result.reason, "abandoned");
  EXPECT_EQ(reconnect(at(0, 0)).ask(entry())["status"], "cancelled");
  EXPECT_EQ(reason_for([&] { start(); }), "tournament_over");
}

TEST_F(TournamentTest, ARepeatedStartOrCreationDoesNothing) {
  create({{"table_size", 2}, {"break_ms", nullptr}}, 4);
  const core::ViewPtr stale = latest();
  const auto begin = [&](std::optional<std::size_t> number, const std::optional<std::string>& request) {
    return director().start(stale, secrets, number, request)->tournament.rounds.size();
  };
  EXPECT_EQ(reason_for([&] { begin(2, {}); }), "wrong_round");
  EXPECT_EQ(begin({}, "first"), 1U);
  EXPECT_EQ(reason_for([&] { begin({}, {}); }), "round_in_play");
  rig.pass(1s);
  play_round();
  EXPECT_EQ(begin(1, {}), 1U);
  EXPECT_EQ(begin({}, "first"), 1U);
  EXPECT_EQ(begin(2, {}), 2U);

  const auto make = [&] { return director().create(settings_of(Json::object()), secrets, "again")->tournament.id; };
  EXPECT_EQ(make(), make());
}

TEST_F(TournamentTest, SettingsAreRefusedByTheFieldAtFault) {
  const auto fault = [&](const Json& order) { return reason_for([&] { settings_of(order); }); };
  EXPECT_EQ(fault({{"game", "thirteen"}, {"idle", "auto"}}), "auto_needs_luck");
  EXPECT_EQ(fault({{"game", "thirteen"}, {"table_size", 5}}), "wrong_seat_count");
  EXPECT_EQ(fault({{"table_size", 4}, {"advance", 4}}), "invalid_field");
  EXPECT_EQ(fault({{"idle_timeout_ms", 30}}), "clock_out_of_range");
  EXPECT_EQ(fault({{"format", "league"}}), "invalid_field");
}

TEST_F(TournamentTest, TheEstimateGrowsWithTheFieldAndFollowsTheGame) {
  const auto estimate = [&](const Json& order, std::size_t entrants) {
    return core::estimate_tournament(settings_of(order), rig.registry, rig.settings, entrants);
  };
  const core::TournamentEstimate hall = estimate(Json::object(), 300);
  EXPECT_EQ(hall.tables, (std::vector<std::size_t>{30, 3, 1}));
  EXPECT_GT(hall.whole, estimate(Json::object(), 30).whole);
  EXPECT_GT(hall.whole, hall.game + 2min);
  EXPECT_TRUE(estimate(Json::object(), 1).tables.empty());
  const core::TournamentEstimate cards = estimate({{"game", "thirteen"}, {"format", "swiss"}}, 9);
  EXPECT_EQ(cards.tables, (std::vector<std::size_t>{3, 3, 3}));
  EXPECT_EQ(cards.whole, 3 * (cards.game + rig.settings.ready_timeout) + 2min);
}

}  // namespace
}  // namespace weiqian::test
