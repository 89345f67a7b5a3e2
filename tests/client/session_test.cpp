#include "protocol/overloaded.hpp"
#include "tests/client/support/player.hpp"

namespace weiqian::terminal {

/// Each step gives the session's actions in words.
struct SessionTest : testing::Test {
  std::string told(const sdk::Actions& actions) {
    const auto sent = [&](const sdk::Transmit& message) {
      const JsonValue request = JsonValue::parse(message.text);
      last_id = request["id"].integer();
      std::string words = request.type();
      for (const auto& [key, value] : request.without("id").without("type").members()) {
        words += fmt::format(" {}={}", key, value.text().empty() ? value.dump() : value.text());
      }
      return words;
    };
    const Overloaded describe{sent,
                              [](const sdk::Connect& connect) { return "connect " + connect.address.url(); },
                              [](const sdk::Received& news) { return "got " + news.message.type(); },
                              [](const sdk::Disconnect&) { return std::string(); },
                              [](const sdk::Interrupted&) { return std::string("interrupted"); },
                              [](const sdk::Ended&) { return std::string("ended"); }};
    std::vector<std::string> all;
    for (const sdk::Action& action : actions) all.push_back(std::visit(describe, action));
    std::erase(all, "");
    return join(all, ", ");
  }
  std::string wait() { return told(session.tick(now = std::max(now, session.deadline()))); }
  std::string open() { return told(session.opened(now)); }
  std::string close(std::optional<int> code = {}) { return told(session.closed(code, "", now)); }
  std::string hear(const std::string& message) { return told(session.received(json(message).dump(), now)); }
  std::string reply(const std::string& message) { return hear(json(message).with("re", last_id).dump()); }
  std::string event(int seq) { return hear(fmt::format("{{'type':'novel','table':'t','seq':{}}}", seq)); }
  std::string sign_in() {
    open();
    return reply("{'type':'welcome','token':'key'}");
  }
  void sit() {
    wait();
    sign_in();
    hear("{'type':'table','table':'t','epoch':3,'seq':5,'you':[0]}");
  }

  sdk::Session session{{.home = sdk::parse_address("wss://home").value(), .name = "Ana", .patience = 60s}};
  Time now;
  std::int64_t last_id = 0;
};

TEST_F(SessionTest, ComesBackWithItsTokenAndResumesAfterTheLastEvent) {
  sit();
  EXPECT_EQ(event(6), "got novel");
  EXPECT_EQ(close(1001), "interrupted");
  EXPECT_EQ(told(session.send(sdk::request("roll"))), "");
  EXPECT_EQ(wait(), "connect wss://home/ws");
  EXPECT_EQ(open(), "hello token=key");
  EXPECT_EQ(reply("{'type':'welcome','token':'key','table':'t'}"), "resume after=6 epoch=3 table=t, got welcome");
}

TEST_F(SessionTest, AsksAboutATournamentOnlyIfItEndedWhileTheLinkWasDown) {
  const auto come_back = [&](const std::string& tournament) {
    close();
    wait();
    open();
    return reply("{'type':'welcome','token':'key','tournament':" + tournament + "}");
  };
  wait();
  sign_in();
  hear("{'type':'tournament','tournament':'cup','status':'playing'}");
  EXPECT_EQ(come_back("'cup'"), "got welcome");
  EXPECT_EQ(come_back("null"), "enter_tournament tournament=cup, got welcome");
  EXPECT_EQ(reply("{'type':'error','code':'unavailable'}"), "interrupted");
  EXPECT_EQ(come_back("null"), "enter_tournament tournament=cup, got welcome");
  reply("{'type':'tournament','tournament':'cup','status':'over'}");
  EXPECT_EQ(come_back("null"), "got welcome");
}

TEST_F(SessionTest, ARefusalAboutAnotherTableLeavesItsOwnInStep) {
  sit();
  told(session.send(sdk::request("watch").with("table", "other")));
  EXPECT_EQ(reply("{'type':'error','code':'already_playing'}"), "got error");
  EXPECT_EQ(event(6), "got novel");
}

TEST_F(SessionTest, PassesOnEachEventOnceAndAsksForThoseItMissed) {
  sit();
  EXPECT_EQ(event(5), "");
  EXPECT_EQ(event(7), "resume after=5 epoch=3 table=t");
  EXPECT_EQ(event(8), "");
  EXPECT_EQ(reply("{'type':'resumed','table':'t','seq':8}"), "got resumed");
  EXPECT_EQ(event(6), "got novel");
}

TEST_F(SessionTest, DoesNotGoBackToATableOnceItHasQueuedAgain) {
  sit();
  hear("{'type':'queued'}");
  close();
  wait();
  EXPECT_EQ(sign_in(), "got welcome");
}

TEST_F(SessionTest, FollowsMovedAtOnceAndFallsBackOnItsFirstAddress) {
  sit();
  EXPECT_EQ(hear("{'type':'moved','url':'wss://two/ws','table':'t'}"), "got moved, interrupted");
  EXPECT_EQ(session.deadline(), now);
  EXPECT_EQ(wait(), "connect wss://two/ws");
  close();
  EXPECT_EQ(wait(), "connect wss://home/ws");
  EXPECT_EQ(sign_in(), "resume after=5 epoch=3 table=t, got welcome");
}

TEST_F(SessionTest, NeverFollowsFromWssToWs) {
  sit();
  hear("{'type':'moved','url':'ws://two/ws','table':'t'}");
  EXPECT_EQ(wait(), "connect wss://home/ws");
}

TEST_F(SessionTest, RepeatsAJoinOnTheNodeThatItWasSentTo) {
  wait();
  sign_in();
  told(session.send(json("{'type':'join','code':'ACD234'}")));
  reply("{'type':'moved','url':'wss://two/ws','table':'t'}");
  wait();
  EXPECT_EQ(sign_in(), "join code=ACD234, got welcome");
}

TEST_F(SessionTest, RepeatsARematchThereToo) {
  sit();
  told(session.send(json("{'type':'rematch','table':'t'}")));
  reply("{'type':'moved','url':'wss://two/ws','table':'u'}");
  wait();
  EXPECT_EQ(sign_in(), "rematch table=t, got welcome");
}

TEST_F(SessionTest, PingsAQuietLinkAndDropsADeadOne) {
  sit();
  EXPECT_EQ(wait(), "ping");
  EXPECT_EQ(reply("{'type':'pong'}"), "");
  EXPECT_EQ(wait(), "ping");
  EXPECT_EQ(wait(), "interrupted");
}

TEST_F(SessionTest, BacksOffUntilItsPatienceEnds) {
  sit();
  int attempts = 0;
  for (; close() == "interrupted"; ++attempts) wait();
  EXPECT_THAT(attempts, testing::AllOf(testing::Ge(15), testing::Le(35)));
  EXPECT_GE(now, Time(60s) - sdk::Session::longest_backoff);
}

TEST_F(SessionTest, StaysAwayOnceReplacedOrExpelled) {
  sit();
  for (const int code : {4001, 1008, 1009}) EXPECT_EQ(told(sdk::Session(session).closed(code, "", now)), "ended");
}

TEST_F(SessionTest, WaitsOutABusyServerAndBecomesAGuestAgainIfForgotten) {
  sit();
  close();
  wait();
  open();
  EXPECT_EQ(reply("{'type':'error','code':'unavailable','retry_in_ms':9000}"), "interrupted");
  EXPECT_EQ(session.deadline(), now + 9s);
  wait();
  open();
  EXPECT_EQ(reply("{'type':'error','code':'bad_token'}"), "hello name=Ana, got error");
}

TEST_F(SessionTest, AsksForAFreshJwtAtEachSignInAndNeverBecomesAGuestInstead) {
  int issued = 0;
  session = sdk::Session({.name = "Ana", .patience = 60s, .jwt = [&] { return std::to_string(++issued); }});
  wait();
  EXPECT_EQ(open(), "hello jwt=1");
  reply("{'type':'welcome','token':'key'}");
  close();
  wait();
  EXPECT_EQ(open(), "hello jwt=2");
  EXPECT_EQ(reply("{'type':'error','code':'bad_token'}"), "ended");
}

TEST_F(SessionTest, IgnoresWhatIsNoMessage) {
  sit();
  for (const std::string& text : {std::string("{"), std::string("[1]"), std::string(100'000, '[')}) {
    EXPECT_EQ(told(session.received(text, now)), "");
  }
}

}  // namespace weiqian::terminal
