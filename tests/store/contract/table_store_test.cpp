#include <numeric>

#include "tests/store/contract/contract.hpp"

namespace weiqian::store::testing {
namespace {

TEST_P(StoreContract, AResultCountsOnceHoweverOftenItIsWritten) {
  core::TableWrite forfeit = moved("t", 0, "");
  forfeit.results = {result_of(1, "bob", false)};
  write({forfeit});
  EXPECT_EQ(totals_of("bob"), (core::Totals{1, 0, 1}));
  write({ann_beats_bob("t")});
  write({ann_beats_bob("t")});
  EXPECT_EQ(totals_of("ann"), (core::Totals{1, 1, 0}));
  EXPECT_EQ(totals_of("bob"), (core::Totals{1, 0, 1}));
}

TEST_P(StoreContract, OnlyRankedGamesWithAnOutcomeRaiseTheTotalsOfTheirGame) {
  core::SeatResult unranked = result_of(0, "ann", true);
  core::SeatResult abandoned = unranked;
  core::SeatResult cards = unranked;
  unranked.ranked = false;
  abandoned.won.reset();
  cards.game = "thirteen";
  for (const auto& result : {unranked, abandoned, cards}) play(1, result);
  EXPECT_EQ(totals_of("ann"), core::Totals{});
  EXPECT_EQ(queries().totals("ann", "thirteen"), (core::Totals{1, 1, 0}));
}

TEST_P(StoreContract, TheLatestCooldownStands) {
  core::SeatResult forfeit = result_of(0, "ann", false);
  for (const core::Cooldown cooldown : {core::Cooldown{2, noon + 2min}, core::Cooldown{1, noon + 1min}}) {
    forfeit.cooldown = cooldown;
    play(1, forfeit);
  }
  const core::Cooldown kept = profile_of("hash-ann").value().cooldown;
  EXPECT_EQ(kept.strikes, 2);
  EXPECT_EQ(kept.until, noon + 2min);
}

TEST_P(StoreContract, AFinishedGameIsFoundWhole) {
  write({archived("t", {result_of(0, "ann", true)}, "its rules")});
  const auto game = std::get<core::ArchivedGame>(tables().find_table("t"));
  EXPECT_THAT((Texts{game.table.header, game.table.moves, *game.table.rules_source}),
              ElementsAre("header of t", "moves of t", "its rules"));
  EXPECT_EQ(game.ended_at, noon);
  EXPECT_THAT(game.names, ElementsAre(std::pair("ann", "Guest ann")));
}

TEST_P(StoreContract, AWokenTableHasAllItsMovesAndTheNextEpoch) {
  tables().write({opened("t", "1"), opened("other", "a")}, noon);
  tables().write({moved("t", 1, "2"), moved("other", 1, "b")}, noon);
  for (int repeat = 0; repeat < 2; ++repeat) {
    const std::vector<core::StoredTable> woken = tables().wake_tables({{"t", 1}, {"unknown", 1}});
    ASSERT_EQ(woken.size(), 1U);
    EXPECT_EQ(std::pair(woken[0].epoch, woken[0].moves), std::pair(core::Epoch{2}, std::string("12")));
  }
  EXPECT_THAT(tables().write({moved("t", 2, "3", 2)}, noon).fenced, IsEmpty());
  EXPECT_EQ(tables().wake_tables({{"t", 2}}).at(0).moves, "123");
  EXPECT_THAT(tables().wake_tables({{"t", 1}}), IsEmpty());
  EXPECT_EQ(tables().wake_tables({{"other", 1}}).at(0).moves, "ab");
}

TEST_P(StandaloneContract, ARepeatedOrOverlappingWriteIsHarmless) {
  for (const auto& write : {opened("t", "12"), opened("t", "123"), moved("t", 3, "45"), moved("t", 3, "456")}) {
    tables().write({write}, noon);
  }
  EXPECT_THAT(reopened(tables()), ElementsAre("t 2 123456"));
}

TEST_P(StandaloneContract, HeadersRulesAndMovesMayHoldAnyBytes) {
  std::string bytes(256, '\0');
  std::iota(bytes.begin(), bytes.end(), '\0');
  tables().write({opened("t")}, noon);
  core::TableWrite write = opened("t", bytes, bytes);
  write.kind = Kind::update;
  write.header->text = bytes;
  tables().write({write}, noon);
  const core::StoredTable table = tables().reopen_tables().at(0);
  EXPECT_THAT((Texts{table.header, table.moves, *table.rules_source}), ::testing::Each(bytes));
}

TEST_P(StandaloneContract, LiveTablesComeBackWithARaisedEpochUntilTheyEnd) {
  tables().write({opened("live", "1"), opened("over"), opened("unplayed")}, noon);
  tables().write({moved("live", 1, "2"), ann_beats_bob("over"), {"unplayed", 1, Kind::discard}}, noon);
  EXPECT_THAT(reopened(tables()), ElementsAre("live 2 12"));
  EXPECT_THAT(reopened(tables()), ElementsAre("live 3 12"));
  for (const char* table : {"live", "unplayed"})
    EXPECT_TRUE(std::holds_alternative<std::monostate>(tables().find_table(table))) << table;
}

}  // namespace
}  // namespace weiqian::store::testing
