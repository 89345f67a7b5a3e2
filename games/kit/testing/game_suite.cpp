#include "games/kit/testing/game_suite.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "games/kit/documents.hpp"
#include "games/kit/replay.hpp"
#include "games/kit/testing/random_play.hpp"
#include "protocol/json/values.hpp"
#include "protocol/reasons.hpp"

namespace weiqian::games::testing {

std::string GameSuite::name(const ::testing::TestParamInfo<SuiteCase>& test) {
  std::string name = fmt::format("{}_engine{}", test.param.rules->id(), test.param.engine);
  std::ranges::replace(name, '-', '_');
  return name;
}

namespace {

RandomPlay random_play(unsigned seed) { return {GameSuite::GetParam().rules, seed, GameSuite::GetParam().engine}; }

Registry registry() { return Registry(std::array{&GameSuite::GetParam().rules->game()}); }

Json messages_of(const Step& step, const View& view) {
  Json messages = Json::array();
  for (const auto& event : step.events) messages.push_back(message_of(*event, view));
  return messages;
}

void expect_fair_standings(const Playthrough& game) {
  const Result& result = game.result().value();
  SeatSet listed;
  int rank = 1;
  for (const Standing& standing : result.standings) {
    listed.insert(standing.seat);
    EXPECT_GE(standing.rank, rank);
    rank = standing.rank;
    if (!game.leavers().contains(standing.seat)) continue;
    EXPECT_FALSE(standing.won);
    EXPECT_GT(standing.rank, static_cast<int>(game.setup().seats - game.leavers().size()));
  }
  EXPECT_EQ(result.standings.size(), game.setup().seats);
  EXPECT_TRUE(listed == SeatSet::first(game.setup().seats));
  EXPECT_TRUE(game.match().awaited().seats.empty());
}

/// The smallest change that a forger could make.
Json tampered(const Json& value) {
  if (value.is_boolean()) return !value.get<bool>();
  if (value.is_number()) return value.get<int>() + 1;
  if (!value.is_string()) return 0;
  std::string text = value;
  if (text.empty()) return "a";
  text.back() = text.back() == '1' ? '2' : '1';
  return text;
}

TEST_P(GameSuite, RandomPlayEndsWithOneGameOver) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    RandomPlay play = random_play(seed);
    int endings = 0;
    play.finish(seed % 2 * 40, [&](const Step& step) {
      for (const auto& event : step.events) endings += event->type() == "game_over" ? 1 : 0;
      EXPECT_TRUE((play.game().match().awaited().seats - play.playing()).empty());
    });
    EXPECT_EQ(endings, 1);
    expect_fair_standings(play.game());
  }
}

TEST_P(GameSuite, TheRecordReproducesEveryEvent) {
  for (unsigned seed = 100; seed < 106; ++seed) {
    SCOPED_TRACE(seed);
    RandomPlay play = random_play(seed);
    const View view{SeatSet::only(0)};
    Json seen = Json::array();
    play.finish(seed % 2 * 40, [&](const Step& step) {
      for (Json& message : messages_of(step, view)) seen.push_back(std::move(message));
    });
    const Playthrough& game = play.game();
    Step all;
    const Playthrough again = Playthrough::restore(game.setup(), game.secret(), game.moves(), &all);
    EXPECT_EQ(messages_of(all, view), seen);
    EXPECT_EQ(again.match().state(view), game.match().state(view));
    EXPECT_NO_THROW(check_replay(Json::parse(replay_of(game).dump()), registry()));
  }
}

TEST_P(GameSuite, AReplayHasTheFieldsOfEveryEvent) {
  for (unsigned seed = 110; seed < 114; ++seed) {
    SCOPED_TRACE(seed);
    RandomPlay play = random_play(seed);
    Json events = Json::array();
    play.finish(seed % 2 * 40, [&](const Step& step) {
      for (const auto& event : step.events) {
        Json message = event->fields({});
        message.update({{"type", event->type()}, {"table", "t_test"}, {"seq", events.size() + 1}});
        events.push_back(std::move(message));
      }
    });
    EXPECT_EQ(replay_of(play.game()).at("events"), events);
  }
}

TEST_P(GameSuite, ARecordPlaysOutTheSameWithoutItsEvents) {
  for (unsigned seed = 120; seed < 126; ++seed) {
    SCOPED_TRACE(seed);
    RandomPlay play = random_play(seed);
    play.finish(seed % 2 * 40, [](const Step& /*step*/) {});
    const Playthrough& game = play.game();
    const Playthrough again = Playthrough::restore(game.setup(), game.secret(), game.moves());
    EXPECT_EQ(again.match().state({}), game.match().state({}));
    EXPECT_EQ(again.result_fields(), game.result_fields());
    EXPECT_EQ(again.movers(), game.movers());
  }
}

TEST_P(GameSuite, ARestoredGamePlaysOnAsTheOriginalDoes) {
  RandomPlay play = random_play(7);
  Playthrough& game = play.game();
  for (int step = 0; step < 3; ++step) play.advance();
  Playthrough again = Playthrough::restore(game.setup(), game.secret(), game.moves());
  while (!game.result()) {
    const Seat seat = game.match().awaited().seats.front();
    const Json request = game.match().bot_move(seat).work_out();
    game.play(SeatSet::only(seat), request);
    again.play(SeatSet::only(seat), request);
  }
  EXPECT_EQ(again.moves(), game.moves());
}

TEST_P(GameSuite, ASnapshotEqualsTheEventsForEveryViewer) {
  const ClientModel& model = GetParam().model;
  for (unsigned seed = 200; seed < 212; ++seed) {
    SCOPED_TRACE(seed);
    RandomPlay play = random_play(seed);
    std::vector<std::pair<View, Json>> viewers;
    for (const SeatSet seats : {SeatSet(), SeatSet::only(0), SeatSet::only(play.game().setup().seats - 1)}) {
      const View view{seats, seed % 3 == 0 ? std::nullopt : std::optional(Duration(60000))};
      viewers.emplace_back(view, play.game().match().state({seats}));
    }
    play.finish(seed % 2 * 30, [&](const Step& step) {
      for (auto& [view, state] : viewers) {
        for (const Json& message : messages_of(step, view)) model.apply(state, message);
        // As at a real table, no clock runs before the start or after the end.
        const bool timed = play.game().started() && !play.game().result();
        ASSERT_EQ(state, play.game().match().state(timed ? view : View{view.seats}));
        ASSERT_TRUE(model.is_conserved(state));
      }
    });
  }
}

TEST_P(GameSuite, AnEventSendsItsFieldsAndIsPersonalOnlyIfItSaysSo) {
  for (unsigned seed = 300; seed < 304; ++seed) {
    RandomPlay play = random_play(seed);
    const View view{SeatSet::only(0), seed % 2 == 0 ? std::nullopt : std::optional(Duration(59999))};
    play.finish(50, [&](const Step& step) {
      for (const auto& event : step.events) {
        Json expected = event->fields(view);
        ASSERT_TRUE(event->is_personal() || expected == event->fields({.timeout = view.timeout}));
        expected.update({{"type", event->type()}, {"table", "t_test"}, {"seq", 1}});
        ASSERT_EQ(message_of(*event, view), expected);
        ASSERT_EQ(or_null(event->leaver()), event->type() == "left" ? expected["seat"] : Json());
      }
    });
  }
}

TEST_P(GameSuite, AForfeitWorksAtAnyPoint) {
  for (unsigned seed = 400; seed < 403; ++seed) {
    for (int point = 0;; ++point) {
      SCOPED_TRACE(::testing::Message() << "seed " << seed << ", after step " << point);
      RandomPlay play = random_play(seed);
      for (int step = 0; step < point && !play.game().result(); ++step) play.advance();
      if (play.game().result()) break;
      const Step step = play.forfeit();
      EXPECT_FALSE(step.repeatable);
      EXPECT_EQ(step.events.front()->type(), "left");
      EXPECT_TRUE(play.playing().size() > 1 || play.game().result());
      play.finish(10);
      expect_fair_standings(play.game());
      EXPECT_TRUE(GetParam().model.is_conserved(play.game().match().state({})));
    }
  }
}

TEST_P(GameSuite, AHaltLeavesNoResultAndStillReplays) {
  for (int point = 0; point < 4; ++point) {
    RandomPlay play = random_play(7);
    for (int step = 0; step < point; ++step) play.advance();
    Json state = play.game().match().state({});
    const Json over = messages_of(play.game().halt(endings::expired), {}).at(0);
    EXPECT_EQ(over["reason"], "expired");
    EXPECT_EQ(over["standings"], Json::array());
    GetParam().model.apply(state, over);
    EXPECT_EQ(state, play.game().match().state({}));
    EXPECT_TRUE(play.game().match().awaited().seats.empty());
    EXPECT_NO_THROW(check_replay(replay_of(play.game()), registry()));
  }
}

TEST_P(GameSuite, AMoveThatIsNotAwaitedIsRefusedAndChangesNothing) {
  RandomPlay play = random_play(7);
  RandomPlay undisturbed = random_play(7);
  int refused = 0;
  play.finish(0, [&](const Step&) {
    const SeatSet awaited = play.game().match().awaited().seats;
    if (awaited.empty()) return;
    const Json request = play.game().match().bot_move(awaited.front()).work_out();
    for (const Seat seat : play.playing() - awaited) {
      EXPECT_THROW(play.game().play(SeatSet::only(seat), request), Refusal);
      ++refused;
    }
  });
  undisturbed.finish();
  EXPECT_GT(refused, 0);
  EXPECT_EQ(play.game().moves(), undisturbed.game().moves());
}

TEST_P(GameSuite, AReplayFailsOnAnySingleTamperedValue) {
  RandomPlay play = random_play(7);
  // A short game, so that every value in it can be tried.
  for (int step = 0; step < 5; ++step) play.advance();
  play.finish(1);
  Json replay = replay_of(play.game());
  ASSERT_NO_THROW(check_replay(replay, registry()));

  const Json leaves = replay.flatten();
  ASSERT_GT(leaves.size(), 50U);
  for (const auto& leaf : leaves.items()) {
    if (leaf.key().starts_with("/seats/")) continue;  // Names are no part of the record.
    Json& value = replay[Json::json_pointer(leaf.key())];
    const Json honest = std::exchange(value, tampered(value));
    EXPECT_THROW(check_replay(replay, registry()), BadRecord)
        << "the replay still verifies with " << leaf.key() << " changed from " << honest << " to " << value;
    value = honest;
  }
  for (const char* list : {"seats", "events", "moves", "entropy"}) {
    Json shortened = replay;
    shortened[list].erase(shortened[list].size() - 1);
    EXPECT_THROW(check_replay(shortened, registry()), BadRecord) << list;
  }
  for (const std::string_view mode : names_of(Mode{})) {
    if (mode == name_of(play.game().setup().mode)) continue;
    replay.update({{"mode", mode}, {"ranked", mode == "online"}});
    EXPECT_THROW(check_replay(replay, registry()), BadRecord) << mode;
  }
}

TEST_P(GameSuite, RulesReadBackFromTheirSource) {
  const Rules& rules = *GetParam().rules;
  const auto again = registry().read(rules.source());
  EXPECT_EQ(&again->game(), &rules.game());
  EXPECT_EQ(again->hash(), to_hex(sha256(rules.source())));
  EXPECT_EQ(again->book(), rules.book());
  EXPECT_EQ(registry().find_game(rules.game().id()), &rules.game());
  EXPECT_THROW(rules.read_options({{"no_such_option", 1}}), Refusal);
  // One file may stand in for bundled rules, but two may not share an id.
  Registry with_file = registry();
  with_file.add(again);
  EXPECT_THROW(with_file.add(with_file.read(rules.source())), BadRules);
}

TEST_P(GameSuite, AnyChoiceThatIsOfferedCanBePlayed) {
  for (unsigned seed = 500; seed < 504; ++seed) {
    RandomPlay play = random_play(seed);
    Playthrough& game = play.game();
    play.advance();
    for (std::size_t turn = seed; !game.result() && turn < seed + 5000; ++turn) {
      const SeatSet due = SeatSet::only(game.match().awaited().seats.front());
      EXPECT_EQ(overview_fields(game, {}).at("choices"), Json::array());
      const Json choices = overview_fields(game, {due}).at("choices");
      ASSERT_FALSE(choices.empty());
      game.play(due, choices[turn % choices.size()].at("request"));
    }
    ASSERT_TRUE(game.result());
    EXPECT_FALSE(game.match().summary({}).empty());
  }
}

TEST_P(GameSuite, TheSchemaDescribesEveryMoveAndEvent) {
  const Json api = Json::parse(compose_documents(std::array{&game()}).asyncapi);
  for (const std::string_view move : game().moves()) EXPECT_TRUE(api.at("operations").contains(move)) << move;
  std::set<std::string> undescribed;
  for (unsigned seed = 600; seed < 604; ++seed) {
    random_play(seed).finish(seed % 2 * 40, [&](const Step& step) {
      for (const auto& event : step.events) undescribed.emplace(event->type());
    });
  }
  for (const Json& message : api.at("channels").at("ws").at("messages"))
    undescribed.erase(message.at("name").get<std::string>());
  EXPECT_EQ(undescribed, std::set<std::string>());
}

TEST_P(GameSuite, TheSchemaListsTheServersReasonsAndTheGames) {
  std::vector<std::string_view> declared;
  declared.reserve(reasons::shared.size() + game().reasons().size());
  for (const Reason reason : reasons::shared) declared.push_back(reason.name);
  for (const Reason reason : game().reasons()) declared.push_back(reason.name);
  const Json schema = Json::parse(compose_documents(std::array{&game()}).schema);
  EXPECT_EQ(schema.at("definitions").at("Reason").at("anyOf").at(0).at("enum"), Json(declared));
}

TEST_P(GameSuite, ARecordFromBeforeAnOptionExistedPlaysByItsDefault) {
  games::Setup setup = random_play(7).game().setup();
  setup.options = "{}";
  Playthrough older(setup, {});
  setup.options = setup.rules->read_options(Json::object());
  Playthrough newer(setup, {});
  for (Playthrough* each : {&older, &newer}) {
    each->start(std::vector<std::string>(setup.seats));
    each->halt(endings::expired);
  }
  EXPECT_EQ(replay_of(older)["events"], replay_of(newer)["events"]);
  EXPECT_NO_THROW(check_replay(replay_of(older), registry()));
}

TEST_P(GameSuite, ARecordOfANewerEngineIsRefused) {
  RandomPlay play = random_play(7);
  play.finish(10);
  Json replay = replay_of(play.game());
  EXPECT_EQ(replay["engine"], GetParam().engine);
  games::Setup setup = play.game().setup();
  replay["engine"] = setup.engine = game().engine() + 1;
  EXPECT_THROW(check_replay(replay, registry()), BadRecord);
  EXPECT_THROW(Playthrough::restore(setup, play.game().secret(), ""), BadRecord);
}

TEST_P(GameSuite, TheGoldenReplayStillVerifies) {
  const std::string name = fmt::format("{}-engine{}.json", game().id(), GetParam().engine);
  if (std::ifstream file(GetParam().golden_folder / name); file) {
    const Json replay = Json::parse(file);
    EXPECT_EQ(replay.at("engine"), GetParam().engine);
    check_replay(replay, registry());
    return;
  }
  RandomPlay play = random_play(3);
  play.finish();
  std::ofstream(name) << replay_of(play.game()) << '\n';
  FAIL() << "move " << std::filesystem::absolute(name) << " to " << GetParam().golden_folder << ", and never change it";
}

}  // namespace
}  // namespace weiqian::games::testing
