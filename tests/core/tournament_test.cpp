#include "server/core/tournaments/director.hpp"
#include "server/core/tournaments/estimate.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "tests/core/support/core_test.hpp"

namespace weiqian::test {
namespace {

/// The organiser works on the store, as a command does.
struct TournamentTest : testing::Test {
  core::Director director() { return {rig.store, rig.now}; }
  core::ViewPtr latest() { return director().find(id); }
  core::TournamentSettings settings_of(Json order) const {
    order.update({{"name", "中秋"}, {"ruleset", order.contains("game") ? Json() : Json("short")}});
    return core::read_tournament_settings(order, rig.registry, rig.settings.idle_timeout);
  }

  void create(const Json& order, std::size_t entrants) {
    id = director().create(settings_of(order), secrets, std::nullopt)->tournament.id;
    rig.settle();
    while (peers.size() < entrants) enter();
  }
  Json entry() { return {{"type", "enter_tournament"}, {"code", latest()->tournament.code}}; }
  Peer& enter() {
    Peer& peer = rig.guest("Entrant " + std::to_string(peers.size()));
    EXPECT_EQ(peer.outcome(entry()), "tournament");
    return *(peers[peer.id] = &peer);
  }
  void start() {
    director().start(latest(), secrets, std::nullopt, std::nullopt);
    rig.pass(100ms);
  }
  Peer& reconnect(const Peer& peer) { return *(peers.at(peer.id) = &rig.again(peer)); }

  tournament::Round round() { return latest()->tournament.rounds.back(); }
  Peer& at(std::size_t table, Seat seat) { return *peers.at(round().tables.at(table).players.at(seat)); }
  /// The first seat of each table stays, and so wins.
  void play_round() {
    for (const tournament::Table& table : round().tables) {
      for (Seat seat = 1; seat < table.players.size(); ++seat) peers.at(table.players[seat])->send(bare("leave"));
    }
    rig.pass(2s);
  }
  static Json you(const Peer& peer) { return peer.last("tournament").at("you"); }
  static std::string reason_for(const std::function<void()>& action) {
    try {
      action();
    } catch (const Refusal& refusal) {
      return std::string(refusal.reason());
    }
    return "none";
  }

  Rig rig;
  SeededSecrets secrets{99};
  core::TournamentId id;
  std::map<core::PlayerId, Peer*> peers;
};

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

TEST_F(TournamentTest, ATableThatWasNeverStoredIsOpenedAfterACrashAndOneThatWasIsNot) {
  create({{"table_size", 2}}, 4);
  rig.stuck_lanes = {core::Lane::journal};
  start();
  const tournament::Round drawn = round();
  EXPECT_FALSE(at(0, 0).heard("table"));
  rig.stuck_lanes.clear();
  rig.crash_and_restart();
  rig.pass(1s);
  EXPECT_EQ(round(), drawn);
  EXPECT_EQ(rig.store.live.size(), 2U);

  rig.stuck_lanes = {core::Lane::tournaments};
  reconnect(at(0, 1)).send(bare("leave"));
  rig.stuck_lanes.clear();
  rig.crash_and_restart();
  rig.pass(1s);
  EXPECT_EQ(rig.store.live.size(), 1U);
  EXPECT_EQ(latest()->tables_playing, std::vector{drawn.tables[1].id});
}

TEST_F(TournamentTest, PhonesGetTimeToComeBackBeforeARoundThatIsOverdue) {
  create({{"table_size", 2}}, 4);
  start();
  play_round();
  rig.failing_lanes = {core::Lane::tournaments};
  rig.pass(5min);
  rig.failing_lanes.clear();
  rig.pass(rig.settings.ready_timeout - 1s);
  EXPECT_EQ(latest()->tournament.rounds.size(), 1U);
  rig.pass(3s);
  EXPECT_EQ(latest()->tournament.rounds.size(), 2U);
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

TEST_F(TournamentTest, TheFirstFormatReadsAndADamagedOrNewerRecordIsRefused) {
  const std::string record =
      R"({"format":1,"settings":{"name":"N","game":"g","ruleset":"r","rules_source":"S","options":"{}",)"
      R"("format":"swiss","min_table_size":2,"table_size":4,"advance":1,"rounds":3,"entry":"code",)"
      R"("idle_timeout_ms":null,"idle":"forfeit","break_ms":5},"secret":")" +
      std::string(64, '1') +
      R"(","entrants":[{"id":"a","back_in":1},{"id":"b","state":"absent"},{"id":"c"}],"rounds":[{"byes":["c"],)"
      R"("tables":[{"id":"t","players":["a","b"],"outcomes":[{"score":3,"rank":1,"place":1},)"
      R"({"score":0,"rank":2,"place":2,"left":"no_show"}]}]}],"round_began_ms":7,"round_ended_ms":8,"log_read":9,)"
      R"("tables_to_end":["t"],"start_requests":["k"]})";
  const core::TournamentHeading heading{.id = "e_1", .status = core::TournamentStatus::playing};
  const core::Tournament read = core::read_tournament({heading, record});
  EXPECT_EQ(core::write_tournament(read).record, record);
  EXPECT_EQ(core::TournamentView(read).positions.at("a").score, 100);

  for (const auto& [pointer, value] : std::map<std::string, Json>{
           {"/format", 2}, {"/secret", "short"}, {"/settings/table_size", 0}, {"/rounds/0/byes/0", "nobody"}}) {
    Json changed = Json::parse(record);
    changed[Json::json_pointer(pointer)] = value;
    EXPECT_THROW(core::read_tournament({heading, changed.dump()}), Refusal) << pointer;
  }
}

}  // namespace
}  // namespace weiqian::test
