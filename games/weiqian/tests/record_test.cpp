#include <gmock/gmock.h>

#include "games/kit/replay.hpp"
#include "games/kit/testing/random_play.hpp"
#include "games/weiqian/tests/support.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Setup three_seats() { return {.rules = bundled(), .mode = Mode::online, .seats = 3}; }

Playthrough short_record() {
  Playthrough game(three_seats(), Secret{});
  game.forfeit(SeatSet::only(1), LeaveReason::quit);
  game.start({"alice", "", "c-_9"});
  for (int turn = 0; turn < 2; ++turn) game.play(game.match().awaited().seats, {{"type", "roll"}});
  game.halt(endings::abandoned);
  return game;
}

TEST(Playthrough, KeepsItsRecordInTheStoredFormat) {
  // The dice were worked out apart from this code, from the derivation in docs/developers/client-guide.md.
  EXPECT_EQ(short_record().moves(),
            "left 1 quit\n"
            "start dfdee1d5 alice,,c-_9 dice=466 order=2,0\n"
            "2 roll 451516\n"
            "0 roll 245465\n"
            "halt abandoned\n");
}

TEST(Playthrough, NamesTheMoveThatDoesNotReplay) {
  const std::string moves = short_record().moves();
  const auto restoring = [](const std::string& record, Secret secret = {}) {
    return [=] { Playthrough::restore(three_seats(), secret, record); };
  };
  const std::string begun = moves.substr(0, moves.find('\n', moves.find("start")) + 1);
  EXPECT_THAT(restoring(moves, Secret{1}), ThrowsMessage<BadRecord>(HasSubstr("move 2 does not replay")));
  EXPECT_THAT(restoring(moves.substr(0, moves.size() - 1)), ThrowsMessage<BadRecord>(HasSubstr("cut short")));
  EXPECT_THAT(restoring(moves + "halt expired\n"), ThrowsMessage<BadRecord>(HasSubstr("the game is over")));
  for (const char* line : {"", "0 roll", "1 roll 111111", "99 roll 111111", "0 jump", "0 undo", "left 1 quit", "left",
                           "left 7 quit", "left 0 bored", "left 0,0 quit", "halt finished", "start x ,, y"}) {
    EXPECT_THAT(restoring(begun + line + "\n"), ThrowsMessage<BadRecord>(HasSubstr("move 3"))) << line;
  }
}

TEST(Playthrough, RefusesMovesBeforeTheStartAfterLeavingAndAfterTheEnd) {
  Playthrough game(three_seats(), Secret{});
  const auto roll = [&] { game.play(SeatSet::only(0), {{"type", "roll"}}); };
  EXPECT_EQ(refusal_of(roll), "not_allowed: the game has not started");
  game.start({"", "", ""});
  game.forfeit(SeatSet::only(0), LeaveReason::idle);
  EXPECT_EQ(refusal_of(roll), "not_at_table: you have left this game");
  game.halt(endings::expired);
  EXPECT_EQ(refusal_of(roll), "not_allowed: the game is over");
}

TEST(Playthrough, ReplaysATableThatExpiredWithOneSeat) {
  Playthrough game({.rules = bundled(), .mode = Mode::private_table, .seats = 1}, Secret{});
  game.halt(endings::expired);
  EXPECT_NO_THROW(check_replay(testing::replay_of(game), registry()));
}

TEST(CheckReplay, NamesWhatDiffers) {
  const auto checking = [](const char* path, const Json& value) {
    Json replay = testing::replay_of(short_record());
    replay[Json::json_pointer(path)] = value;
    return [replay] { check_replay(replay, registry()); };
  };
  const auto fails_with = [](const char* text) { return ThrowsMessage<BadRecord>(HasSubstr(text)); };
  EXPECT_THAT(checking("/events/2/dice/5", 9), fails_with("`events[2].dice[5]` is 9, but the game gives"));
  EXPECT_THAT(checking("/secret", std::string(64, 'a')), fails_with("`commitment` is not the SHA-256 of `secret`"));
  EXPECT_THAT(checking("/format", 2), fails_with("newer than this program"));
  EXPECT_THAT(checking("/engine", 2), fails_with("newer than this program"));
  EXPECT_THAT(checking("/moves", nullptr), fails_with("`moves` is missing"));
  EXPECT_THAT(checking("/seats", Json::array_t(40)), fails_with("no such table"));
  EXPECT_THAT(checking("/script", {{"throws", Json::array()}}), fails_with("move 2 does not replay"));
  EXPECT_THAT([] { check_replay(Json::array(), registry()); }, fails_with("not a replay"));
}

TEST(CheckReplay, TakesATablesIdAsText) {
  const Playthrough game = short_record();
  const std::string id = R"(t","seq":"\)";
  const Json replay = Json::parse(replay_fields(id, game.setup(), game.secret(), game.moves()).take());
  EXPECT_EQ(replay["table"], id);
  EXPECT_EQ(replay["events"][0]["table"], id);
}

TEST(CheckReplay, AcceptsAScriptWhoseNumbersJavaScriptRewrote) {
  Playthrough game({.rules = bundled(), .mode = Mode::local, .seats = 2, .script = R"({"throws":[[4.0,4,4,4,4,4]]})"},
                   {});
  game.start({"a", "a"});
  game.play(SeatSet::first(2), {{"type", "roll"}});
  Json replay = testing::replay_of(game);
  replay["script"]["throws"][0][0] = 4;
  EXPECT_NO_THROW(check_replay(replay, registry()));
}

}  // namespace
}  // namespace weiqian::games::dice
