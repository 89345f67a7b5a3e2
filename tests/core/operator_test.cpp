// What the operator does to a running server: setting its clock, reloading it, and orders that waited for a table.

#include "protocol/names/word_filter.hpp"
#include "tests/core/support/core_test.hpp"

namespace weiqian::test {
namespace {

constexpr Duration a_year = std::chrono::days(365);

TEST(SystemClock, ResultsFollowItAndDeadlinesDoNot) {
  for (const Duration offset : {a_year, -a_year}) {
    Rig rig;
    const auto seats = rig.online_table(2);
    rig.server->set_wall_offset(offset);
    rig.pass(rig.settings.idle_timeout - 1s);
    EXPECT_FALSE(seats[0]->heard("game_over"));
    rig.pass(2s);
    EXPECT_LT(std::chrono::abs(rig.store.result_log.at(0).result.ended_at - (rig.now + offset)), 2s);
    EXPECT_LT(std::chrono::abs(rig.store.archive.at(table_of(*seats[0])).ended_at - (rig.now + offset)), 2s);
  }
}

TEST(SystemClock, SettingItForwardExpiresNoSoloGame) {
  Rig rig;
  Peer& present = rig.guest("Present");
  Peer& away = rig.guest("Away");
  for (Peer* peer : {&present, &away}) peer->send({{"type", "create"}, {"mode", "local"}, {"names", {"A", "B"}}});
  away.drop();
  rig.pass(5min);
  ASSERT_EQ(rig.server->gauges().dormant_tables, 1U);
  rig.server->set_wall_offset(a_year);
  rig.server->reload(rig.now, rig.settings, rig.registry);
  rig.pass(5min);
  EXPECT_EQ(rig.store.live.size(), 2U);
}

TEST(SystemClock, ACooldownFromAFastClockIsVoidAndTheNextOneHolds) {
  Rig rig;
  rig.server->set_wall_offset(a_year);
  Peer& leaver = *rig.online_table(2).front();
  leaver.send(bare("leave"));
  EXPECT_EQ(leaver.outcome(bare("queue")), "cooldown");

  rig.crash_and_restart();
  Peer& back = rig.again(leaver);
  for (Peer* peer : {&back, &rig.guest("Rival")}) peer->send({{"type", "queue"}, {"seats", 2}});
  ASSERT_EQ(back.outcome(bare("leave")), "ok");
  rig.crash_and_restart();
  EXPECT_LE(rig.again(leaver).ask(bare("queue")).at("retry_in_ms"), rig.settings.forfeit_cooldown.count());
}

TEST(Reload, ATableKeepsItsTimeForAMoveAndNewOnesGetTheNewTime) {
  Rig rig;
  const auto before = rig.online_table(2, "weiqian", false);
  core::Settings hasty = rig.settings;
  hasty.idle_timeout = 5s;
  rig.server->reload(rig.now, hasty, rig.registry);
  const auto after = rig.online_table(2);
  EXPECT_EQ(after[0]->last("welcome")["server"]["limits"]["idle_timeout_ms"], 5000);
  rig.pass(rig.settings.ready_timeout + 6s);
  EXPECT_TRUE(after[0]->heard("game_over"));
  EXPECT_TRUE(before[0]->heard("started"));
  EXPECT_FALSE(before[0]->heard("game_over"));
}

TEST(WaitingOrders, ATableThatWasEndedComesBackOver) {
  Rig rig;
  const std::string table = table_of(*rig.online_table(2).front());
  rig.store.live.at(table).ending = true;
  rig.crash_and_restart();
  EXPECT_EQ(rig.store.result_log.at(0).result.reason, "abandoned");
}

void apply_settings(Rig& rig, const core::LiveSettings& settings) {
  rig.server->announced(rig.now, core::control::LiveSettingsRead{settings});
}

TEST(LiveSettings, APinnedNoticeComesOnceToEachAndFollowsEveryWelcome) {
  Rig rig;
  Peer& early = rig.guest("Early");
  apply_settings(rig, {.pinned_notice = "Tea at four"});
  apply_settings(rig, {.pinned_notice = "Tea at four", .door_open = true});
  Peer& late = rig.guest("Late");
  const Json notice{{"type", "notice"}, {"text", "Tea at four"}, {"pinned", true}};
  for (const Peer* peer : {&early, &late}) EXPECT_EQ(peer->all("notice"), std::vector<Json>(1, notice));
  EXPECT_EQ(late.inbox.front()["type"], "welcome");

  apply_settings(rig, {});
  EXPECT_TRUE(late.heard("notice_withdrawn"));
  EXPECT_FALSE(rig.guest("Later").heard("notice"));
}

TEST(LiveSettings, AClosedDoorKeepsOutOnlyNewcomers) {
  Rig rig;
  const Peer& known = rig.guest("Known");
  apply_settings(rig, {.door_open = false});
  EXPECT_EQ(rig.connect().ask({{"type", "hello"}, {"name", "New"}})["reason"], "door_closed");
  EXPECT_TRUE(rig.again(known).heard("welcome"));
  EXPECT_EQ(rig.store.players.size(), 1U);
}

TEST(LiveSettings, AForbiddenWordIsRefusedWhereverANameIsChosen) {
  Rig rig;
  Peer& player = rig.guest("An idiot");
  apply_settings(rig, {.forbidden_words = std::make_shared<WordFilter>(std::vector<std::string>{"idiot"})});
  const auto field_refused = [](const Json& reply) {
    return reply.value("reason", "") + " " + reply.value("field", "");
  };
  EXPECT_EQ(field_refused(rig.connect().ask({{"type", "hello"}, {"name", "IDIOT"}})), "name_forbidden name");
  EXPECT_EQ(field_refused(player.ask({{"type", "rename"}, {"name", "i d i o t"}})), "name_forbidden name");
  EXPECT_EQ(field_refused(player.ask({{"type", "register"}, {"username", "idiot2"}, {"password", "long enough"}})),
            "name_forbidden username");
  EXPECT_EQ(field_refused(player.ask({{"type", "create"}, {"mode", "local"}, {"names", {"Ana", "1diot"}}})),
            "name_forbidden names[1]");
  EXPECT_EQ(player.outcome({{"type", "rename"}, {"name", "Polite"}}), "renamed");
}

TEST(StartOrder, DoesWhatTheHostWouldAndNoMore) {
  Rig rig;
  Peer& host = host_table(rig);
  const auto order_start = [&](std::size_t bots) {
    rig.server->announced(rig.now, core::control::StartTable{table_of(host), bots});
    rig.pass(rig.settings.ready_timeout + 1s);
  };
  order_start(0);
  EXPECT_FALSE(host.heard("started"));
  order_start(2);
  order_start(1);
  EXPECT_EQ(host.all("started").size(), 1U);
  EXPECT_EQ(host.last("seats")["seats"].size(), 3U);
}

}  // namespace
}  // namespace weiqian::test
