// The SDK's player against the real core, on its simulated clock.

#include "games/thirteen/sdk/game.hpp"
#include "games/weiqian/sdk/game.hpp"
#include "protocol/overloaded.hpp"
#include "tests/client/support/organiser.hpp"

namespace weiqian::terminal {

using DiceTable = sdk::Table<sdk::dice::Game>;
using CardTable = sdk::Table<sdk::cards::Game>;

struct GameFlowTest : ClientTest {
  template <typename Game>
  sdk::Outcome play(const sdk::Entry& entry, const typename sdk::TypedBinding<Game>::OnTurn& on_turn) {
    sdk::TypedBinding<Game> binding(on_turn, [&](const sdk::TableState& table) { seen = table; });
    sdk::GameFlow flow(binding, entry, "my-luck");
    return run(flow);
  }

  sdk::TournamentOutcome enter(const std::string& code, const sdk::TournamentFlow::OnNews& on_news) {
    sdk::TypedBinding<sdk::dice::Game> binding([](auto&) { return sdk::dice::Move::play_on; }, [](auto&) {});
    sdk::TournamentFlow flow(binding, code, on_news, [] { return "my-luck"; });
    return run(flow);
  }

  template <typename Flow>
  typename decltype(std::declval<Flow>().outcome())::value_type run(Flow& flow) {
    session = sdk::Session({.token = token, .name = "Bot", .patience = 600s});
    for (int round = 0; round < 20'000; ++round) {
      carry_out(session.tick(now()), flow);
      while (peer != nullptr && heard < peer->inbox.size()) {
        const Json message = peer->inbox[heard++];
        token = message.value("token", token);
        carry_out(session.received(message.dump(), now()), flow);
        if (const auto outcome = flow.outcome()) return *outcome;
      }
      const JsonValue request = flow.next_request(now());
      const bool lost = request && loses(request);
      if (request && !lost) carry_out(session.send(request), flow);
      if (std::exchange(cut, false) || lost) carry_out(session.closed(std::nullopt, "", now()), flow);
      if (!request) pass(100ms);
      meanwhile();
    }
    throw std::logic_error("the game never finished");
  }

  sdk::Outcome play_dice(const sdk::Entry& entry) {
    return play<sdk::dice::Game>(entry, [&](const DiceTable& table) {
      if (!table.state.takeback) turns.push_back(table.state.next->number);
      return sdk::dice::Move::play_on;
    });
  }

  Time now() const { return Time(rig.now.time_since_epoch()); }
  template <typename Flow>
  void carry_out(const sdk::Actions& actions, Flow& flow) {
    const auto connect = [&](const sdk::Connect&) {
      peer = &rig.connect();
      heard = 0;
      carry_out(session.opened(now()), flow);
    };
    for (const sdk::Action& action : actions) {
      std::visit(Overloaded{connect, [&](const sdk::Disconnect&) { std::exchange(peer, nullptr)->drop(); },
                            [&](const sdk::Transmit& message) { peer->send_text(message.text); },
                            [&](const auto& news) { flow.hear(news, now()); }},
                 action);
    }
  }

  sdk::Session session{{}};
  test::Peer* peer = nullptr;
  std::size_t heard = 0;
  std::string token;
  sdk::TableState seen;
  std::vector<int> turns;
  bool cut = false;
  /// Whether this request is lost on its way, with the link.
  std::function<bool(const JsonValue&)> loses = [](const JsonValue& /*request*/) { return false; };
  std::function<void()> meanwhile = [] {};
};

TEST_F(GameFlowTest, IsAskedOnceATurnThoughRequestsAndAnswersAreLost) {
  int requests = 0;
  loses = [&](const JsonValue& /*request*/) {
    cut = ++requests % 5 == 0;
    return requests % 3 == 1;
  };
  const sdk::Outcome outcome = play_dice(sdk::Solo{.ruleset = "short"});
  EXPECT_THAT(outcome.verdict.value().text, HasSubstr("Dice verified"));
  EXPECT_GT(turns.size(), 3);
  EXPECT_EQ(std::ranges::adjacent_find(turns, std::greater_equal()), turns.end());
}

TEST_F(GameFlowTest, PlaysBotsIfNobodyComesAndItMay) {
  EXPECT_EQ(play_dice(sdk::Queue{.or_bots = true}).table.mode, "solo");
}

TEST_F(GameFlowTest, OtherwiseWaitsOnAndItsOwnForfeitFinishesAGameThatGoesOn) {
  const Time start = now();
  meanwhile = [&] {
    if (now() > start + 70s && players.empty() && peer->inbox.back().at("type") == "queued") {
      automatic = true;
      for (const char* name : {"Ana", "Bo"}) arrive(name, "{'type':'queue','seats':3}");
    }
  };
  loses = [&](const JsonValue& request) {
    if (request.type() == "roll") pass(61s);
    return request.type() == "roll";
  };
  const sdk::Outcome outcome = play_dice(sdk::Queue{.seats = 3});
  EXPECT_TRUE(outcome.left() && !outcome.won() && !outcome.verdict && outcome.table.goes_on());
}

TEST_F(GameFlowTest, AHostStartsWhenFriendsHaveCome) {
  automatic = true;
  meanwhile = [&] {
    if (players.empty() && !seen.code.empty()) arrive("Bo", "{'type':'join','code':'" + seen.code + "'}");
  };
  const sdk::Outcome outcome = play_dice(sdk::Host{.seats = 3, .bots = 1, .ruleset = "short"});
  EXPECT_EQ(outcome.table.result.value().standings.size(), 3);
  EXPECT_THAT(outcome.verdict.value().text, HasSubstr("with your own entropy"));
}

TEST_F(GameFlowTest, ASeatThatIsLostWhileAwayFinishesIt) {
  Player& host = arrive("Ana", "{'type':'create','mode':'private'}");
  loses = [&](const JsonValue& request) {
    if (request.type() == "ready") press(host, "kb");
    return request.type() == "ready";
  };
  EXPECT_TRUE(play_dice(sdk::Join{host.table().code}).left());
}

TEST_F(GameFlowTest, ARefusalThatNoRetryMendsIsThrown) {
  EXPECT_THAT([&] { play_dice(sdk::Join{"ACD234"}); },
              testing::Throws<sdk::Error>(testing::Field(&sdk::Error::reason, "unknown_code")));
  EXPECT_THAT([&] { play_dice(sdk::Host{.seats = 1}); },
              testing::Throws<sdk::Error>(testing::Field(&sdk::Error::reason, "too_few_seats")));
}

TEST_F(GameFlowTest, AnInvitedPlayerTakesTheSeatThatComesAndMayThenAskForARematch) {
  const Time start = now();
  meanwhile = [&] {
    if (now() < start + 60s || peer->heard("table")) return;
    peer->send(json("{'type':'create','mode':'solo','ruleset':'short'}").json());
  };
  const sdk::Outcome first = play_dice(sdk::Invited{});
  meanwhile = [] {};
  const sdk::Outcome second = play_dice(sdk::Rematch{});
  EXPECT_NE(second.table.id, first.table.id);
  EXPECT_EQ(second.table.opener, first.table.result.value().leader);
  EXPECT_TRUE(second.verdict.value().sound);
}

TEST_F(GameFlowTest, AnEntrantPlaysEveryRoundThoughRequestsAndAnswersAreLost) {
  Organiser organiser(rig, "{'format':'swiss','ruleset':'short','break_ms':1000}");
  automatic = true;
  arrive("Ana", organiser.entry());
  int requests = 0;
  loses = [&](const JsonValue& /*request*/) {
    cut = ++requests % 5 == 0;
    return requests % 3 == 1;
  };
  const sdk::TournamentOutcome outcome = enter(organiser.code(), [&](const sdk::TournamentState& news) {
    if (news.round == 0 && organiser.tournament().rounds.empty()) organiser.start();
  });
  ASSERT_EQ(outcome.games.size(), 3);
  for (const sdk::Outcome& game : outcome.games) EXPECT_THAT(game.verdict.value().text, HasSubstr("Dice verified"));
  EXPECT_EQ(outcome.games.back().table.round, 3);
  EXPECT_EQ(outcome.won(), std::ranges::count(outcome.tournament.champions, "Bot") == 1);

  const sdk::TournamentOutcome later = enter(organiser.code(), [](auto&) {});
  EXPECT_TRUE(later.games.empty() && later.tournament.you.rank == outcome.tournament.you.rank);
}

TEST_F(GameFlowTest, AnEntrantWhoMayOnlyLookOnAtTheirTableWaitsForTheEnd) {
  sdk::TypedBinding<sdk::dice::Game> binding([](auto&) { return sdk::dice::Move::play_on; }, [](auto&) {});
  sdk::TournamentFlow flow(
      binding, "ACDE2345", [](auto&) {}, [] { return "my-luck"; });
  const JsonValue news = json("{'type':'tournament','game':'weiqian','status':'playing','you':{'table':'t'}}");
  flow.hear(sdk::Received{news, "enter_tournament"}, now());
  EXPECT_EQ(flow.next_request(now()).type(), "resume");
  flow.hear(sdk::Received{json("{'type':'table','table':'t','game':'weiqian','you':[]}"), "resume"}, now());
  flow.hear(sdk::Received{news}, now());
  EXPECT_FALSE(flow.next_request(now()));
  flow.hear(sdk::Received{news.with("status", "over")}, now());
  EXPECT_TRUE(flow.outcome().value().games.empty());
}

TEST_F(GameFlowTest, AWrongTournamentIsThrown) {
  EXPECT_THAT([&] { enter("ACDE2345", [](auto&) {}); },
              testing::Throws<sdk::Error>(testing::Field(&sdk::Error::code, "no_such_tournament")));
  const Organiser cards(rig, "{'game':'thirteen'}");
  EXPECT_THAT([&] { enter(cards.code(), [](auto&) {}); },
              testing::ThrowsMessage<sdk::Error>(HasSubstr("a tournament of thirteen")));
}

TEST_F(GameFlowTest, AThrowIsTakenBackAndALaterOneKept) {
  meanwhile = [&] {
    if (!peer->heard("welcome") || peer->heard("table")) return;
    peer->send(
        json("{'type':'create','mode':'solo','script':{'order':[0,1],'throws':[[5,5,5,5,5,5],[4,4,4,4,4,4]]}}").json());
  };
  const sdk::Outcome outcome = play<sdk::dice::Game>(sdk::Invited{}, [](const DiceTable& table) {
    const bool swept = table.state.takeback && table.state.last->outcome == "sweep";
    return swept ? sdk::dice::Move::take_back : sdk::dice::Move::play_on;
  });
  EXPECT_TRUE(outcome.won());
  EXPECT_EQ(outcome.table.result.value().reason, "grand_slam");
}

TEST_F(GameFlowTest, AWrongHandIsThrownAndTheNextRunGoesBackToItsSeat) {
  using namespace sdk::cards;
  bool honest = false;
  const auto on_turn = [&](const CardTable& table) -> Move {
    if (table.state.stage == "staking") return Stake{2};
    const auto card = table.state.cards.begin();
    return Arrange{honest ? Cards(card, card + 3) : Cards(3, *card), {card + 3, card + 8}, {card + 8, card + 13}};
  };
  EXPECT_THAT(
      [&] {
        play<Game>(sdk::Solo{.options = {{"scoring", "banker"}}}, on_turn);
      },
      testing::Throws<sdk::Error>(testing::Field(&sdk::Error::reason, "card_repeated")));
  const std::string table = seen.id;
  EXPECT_THAT([&] { play_dice(sdk::Queue{}); }, testing::ThrowsMessage<sdk::Error>(HasSubstr("a table of thirteen")));
  honest = true;
  const sdk::Outcome outcome = play<Game>(sdk::Queue{}, on_turn);
  EXPECT_EQ(outcome.table.id, table);
  EXPECT_THAT(outcome.verdict.value().text, HasSubstr("Cards verified"));
}

}  // namespace weiqian::terminal
