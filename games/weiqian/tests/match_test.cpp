#include <gmock/gmock.h>

#include "games/kit/replay.hpp"
#include "games/kit/testing/random_play.hpp"
#include "games/weiqian/tests/client_model.hpp"
#include "games/weiqian/tests/support.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

using testing::message_of;
using ::testing::StartsWith;

class WeiqianMatch : public ::testing::Test {
 protected:
  /// Three seats that throw in the order 1, 0, 2.
  void begin(Mode mode, std::initializer_list<std::string_view> throws) {
    Json script = {{"order", {1, 0, 2}}, {"throws", Json::array()}};
    for (const std::string_view faces : throws) script["throws"].push_back(dice_of(faces));
    game_.emplace(games::Setup{.rules = bundled(), .mode = mode, .seats = 3, .script = script.dump()}, Secret{});
    game_->start({"", "", ""});
  }

  Step send(Seat seat, const std::string& request) { return game_->play(SeatSet::only(seat), Json::parse(request)); }
  Step roll(Seat seat) { return send(seat, R"({"type":"roll"})"); }
  std::string refusal(Seat seat, const std::string& request) {
    const std::string before = game_->moves() + state().dump();
    std::string text = refusal_of([&] { send(seat, request); });
    EXPECT_EQ(game_->moves() + state().dump(), before);
    return text;
  }
  Json state() const { return game_->match().state({}); }

  std::optional<Playthrough> game_;
};

TEST_F(WeiqianMatch, SendsAThrowAsTheProtocolSays) {
  begin(Mode::online, {"424613", "122356"});
  const Step step = roll(1);
  EXPECT_TRUE(step.repeatable);
  EXPECT_EQ(message_of(*step.events.at(0), {.timeout = Duration(60000)}), Json::parse(R"({
    "type":"rolled","table":"t_test","seq":1,"turn":1,"seat":1,"dice":[4,2,4,6,1,3],"outcome":"catch","animal":"rabbit",
    "scoring":[0,2],"second":false,"columns":2,"phase":"main","next":{"seat":0,"turn":2,"timeout_ms":60000}})"));
  EXPECT_EQ(message_of(*roll(0).events.at(0)), Json::parse(R"({
    "type":"rolled","table":"t_test","seq":1,"turn":2,"seat":0,"dice":[1,2,2,3,5,6],"outcome":"miss",
    "scoring":[],"second":false,"columns":0,"phase":"main","next":{"seat":2,"turn":3,"timeout_ms":null}})"));
  EXPECT_THAT(game_->moves(), ::testing::EndsWith("dice= order=1,0,2\n1 roll 424613\n0 roll 122356\n"));
}

TEST_F(WeiqianMatch, SendsALeaversSticksAndTheNewThreshold) {
  begin(Mode::online, {"525325"});
  EXPECT_EQ(roll(1).events.at(0)->fields({})["scoring"], Json({0, 1, 2, 4, 5}));
  const auto prompt = game_->match().awaited().prompt;
  EXPECT_EQ(game_->forfeit(SeatSet::only(1), LeaveReason::idle).events.at(0)->fields({}), Json::parse(R"({
    "seat":1,"reason":"idle","returned":{"musk_deer":1},"threshold":264,"phase":"main",
    "next":{"seat":0,"turn":2,"timeout_ms":null}})"));
  EXPECT_EQ(game_->match().awaited().prompt, prompt) << "the thrower's clock must run on";
}

TEST_F(WeiqianMatch, AStaleTurnIsRefusedBeforeAWrongSeat) {
  begin(Mode::online, {});
  send(1, R"({"type":"roll","turn":1})");
  EXPECT_EQ(refusal(1, R"({"type":"roll","turn":1})"), "stale_turn: it is turn 2, not turn 1");
  EXPECT_EQ(refusal(1, R"({"type":"roll","turn":2})"), "not_your_turn: it is seat 0's turn to throw");
  EXPECT_THAT(refusal(0, R"({"type":"roll","turn":"2"})"), StartsWith("bad_request: `turn`"));
  EXPECT_THAT(refusal(0, R"({"type":"undo"})"), StartsWith("not_allowed"));
  EXPECT_THAT(refusal_of([&] { game_->match().hint(0); }), StartsWith("not_allowed"));
  EXPECT_NO_THROW(send(0, R"({"type":"roll","turn":null})"));
}

TEST_F(WeiqianMatch, OnlySoloGamesOfferATakeBack) {
  for (const Mode mode : {Mode::online, Mode::private_table, Mode::local}) {
    begin(mode, {"444444"});
    const Step step = roll(1);
    EXPECT_FALSE(step.repeatable);
    EXPECT_EQ(step.events.at(1)->fields({})["reason"], "grand_slam");
  }
}

TEST_F(WeiqianMatch, TheSoloPlayerTakesBackABotsSweep) {
  begin(Mode::solo, {"666666", "444444"});
  Json expected = state();
  const Step swept = roll(1);
  EXPECT_FALSE(swept.repeatable);
  ASSERT_EQ(swept.events.size(), 1U);
  EXPECT_EQ(message_of(*swept.events[0])["takeback"], true);
  EXPECT_TRUE(game_->match().awaited().seats == SeatSet::only(0));
  EXPECT_EQ(game_->match().bot_move(0).work_out()["type"], "keep");
  EXPECT_THAT(refusal(0, R"({"type":"roll"})"), StartsWith("not_allowed"));
  EXPECT_THAT(refusal(1, R"({"type":"roll","turn":1})"), StartsWith("stale_turn"));
  EXPECT_THAT(refusal(1, R"({"type":"keep"})"), StartsWith("not_your_turn"));

  const Step undone = send(0, R"({"type":"undo","turn":1})");
  EXPECT_FALSE(undone.repeatable);
  expected["next"]["turn"] = 2;
  EXPECT_EQ(undone.events.at(0)->fields({})["state"], expected);
  EXPECT_EQ(state(), expected);

  roll(1);
  EXPECT_THAT(refusal(0, R"({"type":"undo","turn":1})"), StartsWith("stale_turn")) << "a retry must not undo twice";
  EXPECT_EQ(send(0, R"({"type":"keep","turn":2})").events.at(0)->fields({})["reason"], "grand_slam");
  EXPECT_THAT(game_->moves(), ::testing::EndsWith("1 roll 666666\n0 undo\n1 roll 444444\n0 keep\n"));
  EXPECT_NO_THROW(check_replay(testing::replay_of(*game_), registry()));
}

TEST_F(WeiqianMatch, AForfeitDuringATakeBackLetsTheThrowStand) {
  for (const Seat leaver : {0U, 1U}) {
    begin(Mode::solo, {"444444"});
    Json reduced = state();
    for (const Step& step : {roll(1), game_->forfeit(SeatSet::only(leaver), LeaveReason::quit)}) {
      for (const auto& event : step.events) client_model().apply(reduced, message_of(*event));
    }
    EXPECT_EQ(reduced, state());
    EXPECT_EQ(game_->result().has_value(), leaver == 0) << "only the thrower has sticks to play on for";
  }
}

TEST_F(WeiqianMatch, AScriptDrawsNothingFromTheStream) {
  begin(Mode::local, {"122356"});
  roll(1);
  FairStream stream(Secret{}, game_->entropy());
  EXPECT_EQ(roll(0).events.at(0)->fields({})["dice"], Json(throw_dice(stream)));
}

TEST(WeiqianScript, IsRefusedWithTheFieldAtFault) {
  const auto check = [](const char* script, std::optional<std::size_t> seats) {
    return refusal_of([&] { bundled()->check_script(Json::parse(script), seats); });
  };
  EXPECT_EQ(check(R"({"order":[2,0,1],"throws":[[1,2,3,4,5,6.0]]})", std::nullopt), "accepted");
  EXPECT_EQ(check(R"({"order":[2,0,1]})", 2), "bad_request: `script.order` must list each seat from 0 to 1 once");
  for (const char* order : {R"({"order":[0,0]})", R"({"order":[0,-1]})", R"({"order":[0,"1"]})", R"({"order":[]})"}) {
    EXPECT_THAT(check(order, std::nullopt), StartsWith("bad_request: `script.order`"));
  }
  for (const char* throws : {R"({"throws":[[1,2,3,4,5]]})", R"({"throws":[[1,2,3,4,5,7]]})", R"({"throws":[4]})"}) {
    EXPECT_EQ(check(throws, 2), "bad_request: `script.throws[0]` must be six dice, each 1 to 6");
  }
}

}  // namespace
}  // namespace weiqian::games::dice
