// An entrant's evening at the terminal, against the real core.

#include <regex>

#include "tests/client/support/checks.hpp"
#include "tests/client/support/organiser.hpp"

namespace weiqian::terminal {

using testing::AllOf;
using testing::ContainsRegex;

struct EntrantTest : ClientTest {
  void open(const std::string& settings, int entrants) {
    organiser.emplace(rig, settings);
    for (int number = 1; number <= entrants; ++number) arrive(fmt::format("客{}", number), organiser->entry());
    pass(2s);
  }
  void start() {
    organiser->start();
    pass(2s);
  }
  void play_until(const std::function<bool()>& done) {
    for (int steps = 0; !done(); ++steps) {
      ASSERT_LT(steps, 5'000) << players.front().screen();
      for (Player& player : players) press(player, " ");
      pass(500ms);
    }
    pass(2s);
  }
  void play_round() {
    play_until([&] { return !organiser->tournament().round_in_play(); });
  }
  Player& one_who_is(std::string_view status) {
    const auto has_it = [&](const Player& player) { return player.scene().tournament->you.status == status; };
    const auto found = std::ranges::find_if(players, has_it);
    return found != players.end() ? *found : throw std::logic_error("nobody has that status");
  }
  /// Ends the player's program, and returns their token.
  std::string switch_off(Player& player) {
    std::string token = player.token;
    player.lose_link();
    players.remove_if([&](const Player& each) { return &each == &player; });
    return token;
  }

  static constexpr const char* pairs = "{'ruleset':'short','table_size':2}";
  std::optional<Organiser> organiser;
};

TEST_F(EntrantTest, IsToldEachStepOfAKnockoutAndOnlyHasToPlay) {
  open(pairs, 5);
  EXPECT_THAT(players.front().screen(), AllOf(HasSubstr("中秋杯 · Weiqian"), HasSubstr("Entry is open · 5 entered"),
                                              HasSubstr("You have entered. Waiting for the organiser to start")));
  start();
  EXPECT_THAT(one_who_is("playing").screen(), HasSubstr("Round 1 of 3 · 5 entered · 5 still in · 2 tables playing"));
  EXPECT_THAT(one_who_is("bye").screen(), AllOf(HasSubstr("You have a bye"), HasSubstr("w watch a table")));
  play_round();
  const Player& loser = one_who_is("out");
  EXPECT_THAT(loser.screen(), AllOf(ContainsRegex("You are out, so far in place 4 of 5. Next round in 0:5."),
                                    HasSubstr("Dice verified"), HasSubstr("q quit"), Not(HasSubstr("rematch"))));
  EXPECT_THAT(one_who_is("through").screen(), HasSubstr("You go on to the next round! Next round in"));

  play_until([&] { return loser.scene().tournament->is_final; });
  EXPECT_THAT(loser.screen(), AllOf(HasSubstr("watching"), HasSubstr("The final"), HasSubstr("You are out")));
  play_round();
  const std::string champion = loser.scene().tournament->champions.at(0);
  EXPECT_THAT(loser.screen(), AllOf(HasSubstr("Won by " + champion), HasSubstr("You finished in place 4 of 5.")));
  for (const Player& player : players) {
    EXPECT_EQ(player.screen().find("You are the champion!") != std::string::npos, player.scene().player == champion);
    EXPECT_THAT(player.screen(), Not(ContainsRegex("You win!|You lose|loses")));
    EXPECT_TRUE(player.controller.awaits_command());
    expect_fit(player);
  }
}

TEST_F(EntrantTest, TenSeatsStillFitBesideTheNews) {
  open("{}", 10);
  start();
  const std::string screen = players.front().screen();
  for (const Player& player : players) EXPECT_THAT(screen, HasSubstr(player.scene().player + " "));
  EXPECT_THAT(screen, AllOf(HasSubstr("The final"), HasSubstr("Chick")));
}

TEST_F(EntrantTest, ASwissEveningOfEachGameInChineseHasNoEnglish) {
  language = {true};
  full_screen = false;
  automatic = true;
  for (const std::string& game : Catalog().ids()) {
    players.clear();
    open(json("{'format':'swiss','rounds':2,'table_size':2,'break_ms':3000}").with("game", game).dump(), 3);
    start();
    play_until([&] { return organiser->tournament().ended(); });
    const std::regex typed(R"(\[.*\]|weiqian verify \w+|t_\w+|[0-9a-f]{64})");
    const std::string told = std::regex_replace(text_of(players.front().controller.take_lines()), typed, "");
    EXPECT_THAT(told, AllOf(HasSubstr("你已报名"), HasSubstr("距下一轮还有"), HasSubstr("冠军："),
                            Not(ContainsRegex("[A-Za-z]{2}"))));
  }
}

TEST_F(EntrantTest, AGameOfSkillOffersNoHelpAndAnAutomaticEntrantAsksForNone) {
  open("{'game':'thirteen','ruleset':'fujian'}", 1);
  automatic = true;
  const Player& robot = arrive("Robot", organiser->entry());
  start();
  EXPECT_THAT(players.front().screen(), AllOf(HasSubstr("Set your hand"), Not(ContainsRegex("hint|p auto"))));
  EXPECT_TRUE(robot.peer->heard("arranged") && !robot.peer->heard("error"));
}

TEST_F(EntrantTest, ARestartedClientGoesStraightToItsSeatEvenIfAskedToQueue) {
  open(pairs, 2);
  std::string token = switch_off(players.back());
  start();
  Player& again = arrive("", organiser->entry(), token);
  pass(1s);
  ASSERT_TRUE(again.table().started);
  token = switch_off(again);
  EXPECT_TRUE(arrive("", queue_for_two, token).scene().is_playing());
}

TEST_F(EntrantTest, TheQueueIsPutOffButAnyOtherGameIsPlayedUntilTheTableComes) {
  open(pairs, 2);
  Player& queuer = arrive("", queue_for_two, switch_off(players.back()));
  EXPECT_THAT(queuer.screen(), AllOf(HasSubstr("You have entered"), HasSubstr("n play online meanwhile")));
  press(queuer, "n");
  EXPECT_THAT(queuer.screen(), HasSubstr("Looking for players"));

  const Player& soloist = arrive("", "{'type':'create','mode':'solo'}", switch_off(players.front()));
  EXPECT_THAT(soloist.screen(), AllOf(HasSubstr("solo"), Not(HasSubstr("中秋杯"))));
  start();
  for (const Player& player : players) EXPECT_THAT(player.screen(), AllOf(HasSubstr("The final"), HasSubstr("throw")));
}

TEST_F(EntrantTest, PlaysOnThroughACrashAndLearnsOfAnEndThatItMissed) {
  open(pairs, 4);
  start();
  crash_and_restart();
  pass(2s);
  play_round();
  Player& sleeper = one_who_is("out");
  sleeper.on_the_way = [](const std::string& /*text*/) { return "{}"; };
  play_until([&] { return organiser->tournament().ended(); });
  pass(10s);
  sleeper.on_the_way = std::identity();
  sleeper.lose_link();
  pass(5s);
  EXPECT_THAT(sleeper.screen(), HasSubstr("You finished in place 3 of 4."));
}

TEST_F(EntrantTest, WhoeverTimesOutIsToldWhyAndWhatFollows) {
  open(pairs, 4);
  start();
  const Player& idler = *std::ranges::find_if(players, [](const Player& one) { return one.scene().move_is_due(); });
  pass(62s);
  EXPECT_THAT(idler.screen(), AllOf(HasSubstr("Your time ran out"), HasSubstr("You are out, so far in place 3 of 4")));
}

TEST_F(EntrantTest, WhoeverMissesASwissRoundIsToldSoAndPlaysTheNext) {
  open("{'format':'swiss','ruleset':'short'}", 3);
  const std::string token = switch_off(players.back());
  start();
  play_round();
  const Player& back = arrive("", organiser->entry(), token);
  EXPECT_THAT(back.screen(), HasSubstr("You missed round 1. So far you are in place 3 of 3, with 0.0 points."));
  pass(60s);
  EXPECT_TRUE(back.scene().is_playing() && back.table().round == 2);
}

TEST_F(EntrantTest, LeavingIsAskedAboutAndForfeitsTheGameAndThePlace) {
  open("{'format':'swiss','ruleset':'short'}", 3);
  start();
  Player& leaver = players.front();
  press(leaver, "q");
  EXPECT_THAT(leaver.screen(),
              AllOf(HasSubstr("Leave the tournament? You forfeit this game"), HasSubstr("keep the place")));
  press(leaver, "y");
  pass(1s);
  EXPECT_TRUE(leaver.controller.has_quit());
  EXPECT_THAT(players.back().screen(), HasSubstr("客1 has left."));
  EXPECT_EQ(organiser->tournament().available().size(), 2);
}

TEST_F(EntrantTest, IsToldOfRemovalAndOfCancellation) {
  open(pairs, 4);
  organiser->remove(organiser->tournament().entrants.front().player);
  pass(2s);
  EXPECT_THAT(players.front().screen(), AllOf(HasSubstr("The organiser has removed you."), HasSubstr("q quit")));
  start();
  organiser->call_off();
  pass(2s);
  EXPECT_THAT(players.back().screen(), HasSubstr("The organiser has called the tournament off."));
}

}  // namespace weiqian::terminal
