#include <cmath>

#include "server/store/repositories/results/ratings.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

TEST(Wilson, TheBoundIsTheRateThatWouldPutTheRecordAtTheEdgeOfChance) {
  for (const auto& [wins, games] : {std::pair(1, 10), {10, 10}, {81, 263}, {500'000, 1'000'000}}) {
    const double bound = wilson_lower_bound(wins, games);
    EXPECT_NEAR((wins - games * bound) / std::sqrt(games * bound * (1 - bound)), 1.96, 1e-6);
  }
  EXPECT_NEAR(wilson_lower_bound(0, 10), 0, 1e-12);
}

TEST_P(StoreTest, ABanTakesAPlayerOffTheLeaderboard) {
  add_account("ann");
  play(10, result_of(0, "ann", true));
  ban(admin, "ann", "", noon);
  play(1, result_of(0, "ann", true));
  EXPECT_THAT(leaders(store), IsEmpty());
  unban(admin, "ann");
  EXPECT_THAT(leaders(store), ElementsAre("1 ann 11/11 0.7412"));
}

TEST_P(StoreTest, RefusesCursorsThatItDidNotMake) {
  for (const std::string rest : {"", "1.2", "1.2.", "-1.2.t", "1.99999999999.t", "1.2.签", "x.2.t", "1.2.a b"}) {
    EXPECT_FALSE(store.history("ann", {}, {"H" + rest, 5})) << rest;
    EXPECT_FALSE(store.leaderboard("weiqian", {"L" + rest, 5})) << rest;
    EXPECT_FALSE(store.leaderboard("weiqian", {"T1.L" + rest, 5})) << rest;
  }
  EXPECT_FALSE(store.history("ann", {}, {"L1.2.t", 5}));
  EXPECT_TRUE(store.history("ann", {}, {"H1.2147483647.';--", 5}));
}

TEST_P(StoreTest, AReplayKeepsItsRulesAndFollowsRenames) {
  store.write({opened("live"), archived("old", {result_of(0, "ann", true), result_of(1, "bob", false)}, "as it was")},
              noon);
  store.write({archived("new", {result_of(0, "ann", true)}, "as edited")}, noon + 1h);
  rename(admin, "bob", "阿鹏", noon);
  const core::ArchivedGame game = replay_of("old").value();
  EXPECT_THAT((Texts{game.table.header, game.table.moves, *game.table.rules_source}),
              ElementsAre("header of old", "moves of old", "as it was"));
  EXPECT_EQ(game.ended_at, noon);
  EXPECT_THAT(game.names, ElementsAre(std::pair("ann", "Guest ann"), std::pair("bob", "阿鹏")));
  EXPECT_EQ(*replay_of("new").value().table.rules_source, "as edited");
  EXPECT_FALSE(replay_of("live"));
}

}  // namespace
}  // namespace weiqian::store::testing
