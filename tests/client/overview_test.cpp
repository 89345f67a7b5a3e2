// A game that the client has no module for: Weiqian, which the server is made to call by another name.

#include <regex>

#include "tests/client/support/checks.hpp"
#include "tests/client/support/organiser.hpp"

namespace weiqian::terminal {

struct OverviewTest : VerifyTest {
  static std::string disguised(const std::string& text) {
    static const std::regex name(R"x("(game|id)":"weiqian")x");
    return std::regex_replace(text, name, R"("$1":"mystery")");
  }

  /// A solo game whose first throw is a sweep, which leaves two moves to choose from.
  Player& arrive_and_sweep() {
    Player& ana = arrive("Ana", "{'type':'create','mode':'solo','script':{'order':[0,1],'throws':[[5,5,5,5,5,5]]}}");
    press(ana, "1");
    return ana;
  }

  OverviewTest() {
    on_the_way = disguised;
    on_the_way_out = [](const JsonValue& request) {
      return request["game"].text() == "mystery" ? request.with("game", std::string("weiqian")) : request;
    };
  }
};

TEST_F(OverviewTest, AGameIsPlayedToItsEndThroughDropsAndACrash) {
  Player& ana = arrive("Ana", "{'type':'create','mode':'solo','ruleset':'short'}");
  int round = 0;
  play_out([&] {
    expect_fit(ana);
    if (++round % 7 == 0) ana.lose_link();
    if (round == 10) crash_and_restart();
  });
  EXPECT_THAT(ana.screen(), HasSubstr("The secret matches the commitment, with your own entropy."));
  EXPECT_THAT(text_of(ana.scene().epilogue), HasSubstr("cannot check the draws"));
}

TEST_F(OverviewTest, ATournamentOfItIsPlayedAndItsFinalWatched) {
  Organiser organiser(rig, "{'ruleset':'short','table_size':2,'break_ms':2000}");
  for (const char* name : {"Ana", "Bo", "Cy"}) arrive(name, organiser.entry());
  organiser.start();
  for (int steps = 0; !organiser.tournament().ended(); ++steps) {
    ASSERT_LT(steps, 5'000) << players.front().screen();
    for (Player& player : players) press(player, "1");
    pass(500ms);
  }
  pass(2s);
  for (const Player& player : players) {
    EXPECT_THAT(player.screen(), testing::AllOf(HasSubstr("Won by"), HasSubstr("The secret matches the commitment")));
    EXPECT_EQ(player.table().round, 2);
  }
}

TEST_F(OverviewTest, TheArrowsAndEnterSendTheRequestThatIsPointedAt) {
  Player& ana = arrive_and_sweep();
  const Json choices = ana.peer->last("overview").at("choices");
  ASSERT_EQ(choices.size(), 2);
  press(ana, {&key::down, 1});
  EXPECT_THAT(ana.screen(), HasSubstr("▸ 2  " + choices[1]["label"]["en"].get<std::string>()));
  ana.press('\n');
  ana.press('\n');
  const std::vector<JsonValue> sent = ana.controller.take_requests();
  ASSERT_EQ(sent.size(), 1);
  EXPECT_EQ(sent.front().without("table").json(), choices[1]["request"]);
}

TEST_F(OverviewTest, ANumberThatIsNotListedIsNamedAndSendsNothing) {
  Player& ana = arrive_and_sweep();
  for (const char* line : {"0", "3", "-1", "choose", "choose two"}) {
    ana.controller.obey(parse_command(ana.scene(), line).value());
    EXPECT_THAT(ana.screen(), HasSubstr("Choose a number from 1 to 2.")) << line;
    EXPECT_TRUE(ana.controller.take_requests().empty()) << line;
  }
}

TEST_F(OverviewTest, ALongListScrollsUnderALongSummary) {
  on_the_way = [](const std::string& text) {
    Json message = Json::parse(disguised(text));
    for (int number = 2; message["type"] == "overview" && number <= 40; ++number) {
      message["summary"].push_back({{"en", "More words"}});
      message["choices"].push_back({{"label", {{"en", fmt::format("Move {}.", number)}}}});
    }
    return message.dump();
  };
  Player& ana = arrive("Ana", "{'type':'create','mode':'solo','script':{'order':[0,1]}}");
  press(ana, {&key::up, 1});
  EXPECT_THAT(ana.screen(), HasSubstr("▸40  Move 40."));
  expect_fit(ana);
}

TEST_F(OverviewTest, AServerWithNoOverviewIsNamedAsTheCause) {
  on_the_way = [](const std::string& text) {
    const JsonValue message = JsonValue::parse(disguised(text));
    const JsonValue refusal = json("{'type':'error','code':'unknown_type'}").with("re", message["re"]);
    return (message.type() == "overview" ? refusal : message).dump();
  };
  EXPECT_THAT([&] { arrive_and_sweep(); }, testing::ThrowsMessage<Failure>(HasSubstr("too old")));
}

TEST_F(OverviewTest, ItsReplayIsShownAsRecordedAndIsNotCalledVerified) {
  const JsonValue replay =
      JsonValue::parse(disguised(replay_of("{'type':'create','mode':'solo','ruleset':'short'}").dump()));
  EXPECT_THAT(text_of(retell(replay, {})), testing::ContainsRegex("Ana  rolled .* dice \\[[1-6],"));
  EXPECT_FALSE(check(replay, {}).sound);
  EXPECT_THAT(check(replay, {}).text, HasSubstr("lacks the rules of \"mystery\""));
}

TEST(OverviewLines, ASummaryIsToldWholeUnlessItHasOnlyGrown) {
  const TableState table;
  const auto view = overview_module().open_view(table, {}, /*full_screen=*/false);
  const auto told = [&](const std::string& lines) {
    return text_of(view->hear(json("{'type':'overview','summary':[" + lines + "]}")));
  };
  EXPECT_EQ(told("{'en':'A tie'},{'en':'Round 2'}"), "A tie\nRound 2\n");
  EXPECT_EQ(told("{'en':'A tie'},{'en':'Round 2'},{'en':'You chose'}"), "You chose\n");
  EXPECT_EQ(told("{'en':'A tie'},{'en':'Round 3'}"), "A tie\nRound 3\n");
}

}  // namespace weiqian::terminal
