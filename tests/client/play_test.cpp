#include "client/terminal/text/phrases.hpp"
#include "tests/client/support/player.hpp"

namespace weiqian::terminal {

TEST_F(ClientTest, AfterNoMatchItOffersToWaitOrToPlayBots) {
  Player& ana = arrive("Ana", "{'type':'queue'}");
  pass(31s);
  press(ana, "w");
  EXPECT_EQ(ana.scene().activity, Activity::queued);
  pass(31s);
  press(ana, "b");
  EXPECT_EQ(ana.table().mode, "solo");
}

TEST_F(ClientTest, APinnedNoticeStaysOnScreenUntilItIsTakenDown) {
  rig.server->announced(rig.now, core::control::LiveSettingsRead{{.pinned_notice = "Tea at four"}});
  Player& ana = arrive("Ana", queue_for_two);
  arrive("Bo", queue_for_two);
  ana.lose_link();
  pass(3s);
  EXPECT_THAT(ana.screen(), HasSubstr("Notice: Tea at four"));
  rig.server->announced(rig.now, core::control::LiveSettingsRead{});
  pass(1s);
  EXPECT_THAT(ana.screen(), testing::Not(HasSubstr("Tea at four")));
}

TEST_F(ClientTest, AnUnfinishedGameCanBeResumedOrLeft) {
  const std::string table = arrive("Ana", "{'type':'create','mode':'solo'}").table().id;
  const std::string token = players.front().token;
  for (const char* answer : {"r", "l"}) {
    players.clear();
    Player& ana = arrive("Ana", queue_for_two, token);
    EXPECT_THAT(ana.screen(), HasSubstr("unfinished game"));
    press(ana, answer);
    EXPECT_TRUE(*answer == 'r' ? ana.table().id == table : ana.scene().activity == Activity::queued) << ana.screen();
  }
}

TEST_F(ClientTest, ASeatThatTheQueueGaveAsTheLinkWentIsFound) {
  Player& ana = arrive("Ana", queue_for_two);
  ana.on_the_way = [](const std::string& /*text*/) { return std::string(); };
  const Player& bo = arrive("Bo", queue_for_two);
  ana.on_the_way = [](const std::string& text) {
    const JsonValue message = JsonValue::parse(text);
    return message.type() == "welcome" ? message.without("table").dump() : text;
  };
  ana.lose_link();
  pass(3s);
  EXPECT_TRUE(ana.table().started && ana.table().id == bo.table().id) << ana.screen();
}

TEST_F(ClientTest, LeavingTakesAConfirmationAndTheOtherWins) {
  Player& ana = arrive("Ana", queue_for_two);
  Player& bo = arrive("Bo", queue_for_two);
  press(ana, "q");
  EXPECT_THAT(ana.screen(), HasSubstr("It counts as a loss"));
  press(ana, "n");
  EXPECT_FALSE(bo.table().result);
  press(ana, "qy");
  pass(2s);
  EXPECT_TRUE(ana.controller.has_quit());
  EXPECT_THAT(bo.screen(), HasSubstr("win rate 100.0%"));
}

TEST_F(ClientTest, AnIdlePlayerSeesTheClockRunOutAndMustThenWaitToQueue) {
  Player& ana = arrive("Ana", queue_for_two);
  Player& bo = arrive("Bo", queue_for_two);
  Player& idler = ana.scene().move_is_due() ? ana : bo;
  pass(55s);
  EXPECT_THAT(idler.screen(), HasSubstr("Your throw  0:05"));
  pass(8s);
  EXPECT_THAT(idler.screen(), HasSubstr("wins 0, losses 1"));
  press(idler, "n");
  EXPECT_THAT(idler.screen(), testing::AllOf(HasSubstr("in 0:27"), HasSubstr("b play bots")));
}

TEST_F(ClientTest, APrivateTableTakesFriendsBotsSpectatorsEmotesAndAuto) {
  Player& ana = arrive("Ana", "{'type':'create','mode':'private','ruleset':'short'}");
  const std::string join = "{'type':'join','code':'" + ana.table().code + "'}";
  Player& fickle = arrive("Fay", join);
  Player& bo = arrive("Bo", join);
  press(fickle, "qy");
  EXPECT_EQ(bo.table().me()->name, "Bo");
  press(ana, "++-\n");
  EXPECT_EQ(bo.table().seats.size(), 3);
  Player& watcher = arrive("Wu", "{'type':'watch','table':'" + ana.table().id + "'}");
  press(bo, "t8p");
  EXPECT_THAT(watcher.screen(), HasSubstr("Bo: Happy New Year!"));
  EXPECT_THAT(watcher.screen(), HasSubstr("Bo is on auto."));
  play_out();
  EXPECT_THAT(watcher.screen(), HasSubstr("Dice verified"));
  press(bo, "r");
  EXPECT_THAT(ana.screen(), HasSubstr("Bo asks for a rematch."));
  press(ana, "r");
  pass(1s);
  EXPECT_TRUE(ana.table().started && ana.table().id == bo.table().id) << ana.screen();
}

TEST_F(ClientTest, ARefusedWayInEndsWithItsCause) {
  EXPECT_THAT([&] { arrive("Ana", "{'type':'create','mode':'solo','ruleset':'nowhere'}"); },
              testing::ThrowsMessage<Failure>(HasSubstr("ruleset")));
}

TEST_F(ClientTest, ANameFromAHostileServerStaysText) {
  Player& ana = arrive("Ana", "{'type':'queue','seats':2}");
  ana.on_the_way = [](std::string text) {
    const std::size_t at = text.find("Mallory");
    return at == std::string::npos ? text : text.replace(at, 7, R"(\u001b[2J{}%n\n)");
  };
  arrive("Mallory", "{'type':'queue','seats':2}");
  EXPECT_THAT(ana.screen(), HasSubstr("�[2J{}%n"));
  EXPECT_THAT(ana.screen() + text_of(ana.controller.take_lines()), Not(HasSubstr("\x1B")));
}

TEST_F(ClientTest, TheCatalogSaysHowManyBotsFitAndAnOldServerNeedsNone) {
  const auto most_bots = [&](const std::string& game, const JsonValue& catalog) {
    players.clear();
    on_the_way = [&](const std::string& text) {
      const JsonValue message = JsonValue::parse(text);
      const JsonValue server =
          catalog ? message["server"].with("catalog", catalog) : message["server"].without("catalog");
      return message.type() == "welcome" ? message.with("server", server).dump() : text;
    };
    Player& ana = arrive("Ana", json("{'type':'create','mode':'private'}").with("game", game).dump());
    press(ana, std::string(20, '+'));
    return ana.scene().bots_to_add;
  };
  EXPECT_EQ(most_bots("weiqian", json("[{'id':'weiqian','modes':{'private':{'max_seats':6}}}]")), 5);
  EXPECT_EQ(most_bots("weiqian", {}), 9);
  EXPECT_EQ(most_bots("thirteen", {}), 3);
  EXPECT_THAT(players.front().screen(), HasSubstr("Thirteen · private"));
}

TEST_F(ClientTest, AGameOrASizeOfTableThatTheServerLacksIsAMistakeOfUsage) {
  const auto mistake = [&](const std::string& entry) -> std::string {
    players.clear();
    try {
      arrive("Ana", entry);
    } catch (const Failure& failure) {
      return failure.status == ExitStatus::usage ? failure.what() : "another status";
    }
    return "none";
  };
  EXPECT_EQ(mistake("{'type':'queue','game':'chess'}"), "--game must be one of weiqian, thirteen, not chess");
  EXPECT_EQ(mistake("{'type':'create','mode':'solo','game':'thirteen','bots':4}"),
            "Thirteen (solo) seats 2 to 4, not 5");
  EXPECT_THAT(mistake("{'type':'queue','seats':12}"), HasSubstr("not for that number of players"));
  EXPECT_EQ(mistake("{'type':'create','mode':'private','game':'thirteen','bots':3}"), "none");
}

}  // namespace weiqian::terminal
