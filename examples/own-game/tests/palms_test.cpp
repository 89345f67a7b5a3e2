#include "games/kit/testing/game_suite.hpp"
#include "games/kit/testing/random_play.hpp"
#include "protocol/json/values.hpp"
#include "wire/game.hpp"

namespace palms {
namespace {

using namespace weiqian;
using namespace weiqian::games;
using games::testing::GameSuite;

const Game& game() {
  static const Game instance(definition());
  return instance;
}

/// What a client does with each event. It is written from the schema, and not from the game's code.
void apply_event(Json& state, const Json& event) {
  if (event.at("type") == "round_began") {
    state.update({{"round", event.at("round")}, {"pot", event.at("pot")}, {"side", nullptr}});
    state["chosen"] = {false, false, false};
  } else if (event.at("type") == "chosen") {
    state["chosen"][event.at("seat").get<Seat>()] = true;
    if (!event.at("side").is_null()) state["side"] = event.at("side");
  } else if (event.at("type") == "revealed") {
    state.update({{"reveal", event.at("reveal")}, {"points", event.at("points")}});
  }
}

INSTANTIATE_TEST_SUITE_P(Palms, GameSuite, GameSuite::cases(game(), {.apply = apply_event}, GOLDEN_FOLDER),
                         GameSuite::name);

Playthrough started(int engine = 2, const char* options = R"({"odd":"wins"})") {
  Playthrough play({.rules = game().bundled_rules().front(), .seats = 3, .options = options, .engine = engine}, {});
  play.start({"a", "b", "c"});
  return play;
}

Step show(Playthrough& play, Seat seat, const char* side) {
  return play.play(SeatSet::only(seat), {{"type", "show"}, {"side", side}});
}

int pot_of(const Playthrough& play) { return play.match().state({}).at("pot"); }

TEST(Palms, TheOddOneOutTakesThePotOrPaysIt) {
  for (const auto& [options, sign] : {std::pair(R"({"odd":"wins"})", 1), std::pair(R"({"odd":"pays"})", -1)}) {
    Playthrough play = started(2, options);
    const int pot = pot_of(play);
    for (const Seat seat : SeatSet::first(3)) show(play, seat, seat == 1 ? "back" : "palm");
    EXPECT_EQ(play.match().state({}).at("points"), Json({0, sign * pot, 0}));
  }
}

TEST(Palms, OnlyTheSecondEngineCarriesAPotThatNobodyTook) {
  Playthrough first = started(1);
  Playthrough second = started(2);
  const int untaken = pot_of(second);
  for (const Seat seat : SeatSet::first(3)) {
    show(first, seat, "palm");
    show(second, seat, "palm");
  }
  EXPECT_EQ(pot_of(second), pot_of(first) + untaken);
}

TEST(Palms, AChoiceChangesNothingButWhatItsOwnSeatSees) {
  const auto seen = [](const char* side, SeatSet viewer) {
    Playthrough play = started();
    const Step step = show(play, 0, side);
    return Json{step.events.at(0)->fields({viewer}), play.match().state({viewer}), overview_fields(play, {viewer})};
  };
  EXPECT_EQ(seen("palm", {}), seen("back", {}));
  EXPECT_EQ(seen("palm", SeatSet::only(1)), seen("back", SeatSet::only(1)));
  EXPECT_NE(seen("palm", SeatSet::only(0)), seen("back", SeatSet::only(0)));
}

}  // namespace
}  // namespace palms
