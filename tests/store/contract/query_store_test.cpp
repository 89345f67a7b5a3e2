#include <fmt/format.h>

#include "tests/store/contract/contract.hpp"

namespace weiqian::store::testing {
namespace {

Texts tables_played(core::QueryStore& store, const std::optional<std::string>& game) {
  return all_pages([&](const core::PageRequest& page) { return store.history("ann", game, page); },
                   [](const core::HistoryEntry& entry) { return entry.table; });
}

TEST_P(StoreContract, TheLeaderboardOrdersAccountsOfTenGamesByTheWilsonBound) {
  const auto record = [&](const char* id, int wins, int losses) {
    add_account(id);
    play(wins, result_of(0, id, true));
    play(losses, result_of(0, id, false));
  };
  record("lucky", 8, 2);
  record("steady", 35, 15);
  record("twin", 8, 2);
  record("hopeless", 0, 10);
  record("new", 9, 0);
  play(10, result_of(0, "ann", true));
  EXPECT_THAT(leaders(queries()), ElementsAre("1 steady 35/50 0.5625", "2 twin 8/10 0.4902", "2 lucky 8/10 0.4902",
                                              "4 hopeless 0/10 0.0000"));
  EXPECT_THAT(queries().leaderboard("thirteen", {.limit = 5}).value().entries, IsEmpty());

  add_account("ann");
  EXPECT_EQ(leaders(queries()).at(0), "1 ann 10/10 0.7225");
}

TEST_P(StoreContract, EqualRecordsShareARankAcrossPages) {
  for (const std::string id : {"a", "b", "c", "d", "e", "f", "g", "h"}) {
    add_account(id);
    play(id == "h" ? 12 : id > "b" ? 11 : 10, result_of(0, id, true));
  }
  Texts ranks;
  for (const std::string& entry : leaders(queries())) ranks.push_back(entry.substr(0, 3));
  EXPECT_THAT(ranks, ElementsAre("1 h", "2 g", "2 f", "2 e", "2 d", "2 c", "7 b", "7 a"));
}

TEST_P(StoreContract, ARenamedAccountIsListedUnderItsNewNameAndItsUsername) {
  add_account("ann");
  play(10, result_of(0, "ann", true));
  players().rename("ann", "阿鹏", noon);
  const core::LeaderboardEntry entry = queries().leaderboard("weiqian", {.limit = 1}).value().entries.at(0);
  EXPECT_EQ(entry.name, "阿鹏");
  EXPECT_EQ(entry.username, "User-ann");
  EXPECT_THAT(std::get<core::ArchivedGame>(tables().find_table("t1")).usernames,
              ElementsAre(std::pair("ann", "User-ann")));
}

TEST_P(StoreContract, HistoryHasOpponentsFromTheLogOrElseTheHeader) {
  const auto latest = [&] { return queries().history("ann", {}, {.limit = 1}).value().entries.at(0); };
  add_account("bob");
  write({ann_beats_bob("shared")});
  const core::Opponent bot{2, std::nullopt, "机器人"};
  EXPECT_THAT(latest().opponents, ElementsAre(core::Opponent{1, "bob", "Guest bob", "User-bob"}, bot));
  EXPECT_EQ(latest().header, "");
  players().delete_player("bob");
  EXPECT_THAT(latest().opponents, ElementsAre(core::Opponent{1, "bob", ""}, bot));

  play(1, result_of(0, "ann", true));
  EXPECT_THAT(latest().opponents, IsEmpty());
  EXPECT_EQ(latest().header, "header of t1");
}

TEST_P(StoreContract, TheLeaderboardIgnoresLastSeatWinsButNotForfeits) {
  add_account("ann");
  core::SeatResult last_seat = result_of(0, "ann", true);
  core::SeatResult forfeit = result_of(0, "ann", false);
  last_seat.reason = "last_seat";
  forfeit.reason = "quit";
  last_seat.played_to_end = forfeit.played_to_end = false;
  play(20, last_seat);
  play(10, forfeit);
  play(9, result_of(0, "ann", true));
  EXPECT_THAT(leaders(queries()), IsEmpty());
  play(1, result_of(0, "ann", true));
  EXPECT_THAT(leaders(queries()), ElementsAre("1 ann 10/20 0.2993"));
  EXPECT_EQ(totals_of("ann"), (core::Totals{40, 30, 10}));
}

TEST_P(StoreContract, TheLeaderboardGoesByTheGamePlayedOutAndTheTotalsDoNot) {
  add_account("ann");
  core::SeatResult last_seat = result_of(0, "ann", true);
  last_seat.reason = "last_seat";
  last_seat.played_to_end = false;
  last_seat.won_played_out = false;
  play(2, last_seat);
  core::SeatResult spoilt = result_of(0, "ann", false);
  spoilt.won_played_out = true;
  play(8, spoilt);
  EXPECT_THAT(leaders(queries()), ElementsAre("1 ann 8/10 0.4902"));
  EXPECT_EQ(totals_of("ann"), (core::Totals{10, 2, 8}));
}

TEST_P(StoreContract, HistoryIsNewestFirstEvenAcrossTiesAndPages) {
  EXPECT_THAT(tables_played(queries(), {}), IsEmpty());
  core::SeatResult result = result_of(0, "ann", true);
  for (const char* table : {"a", "B", "c"}) write({archived(table, {result, result_of(1, "bob", false)})});
  result.game = "thirteen";
  play(3, result);
  EXPECT_THAT(tables_played(queries(), {}), ElementsAre("t3", "t2", "t1", "c", "a", "B"));
  EXPECT_THAT(tables_played(queries(), "weiqian"), ElementsAre("c", "a", "B"));
  EXPECT_THAT(tables_played(queries(), "thirteen"), ElementsAre("t3", "t2", "t1"));
}

TEST_P(StoreContract, HistoryGivesBackEachField) {
  core::SeatResult abandoned{9, "bob", "", "thirteen", "private", false, 10, "abandoned"};
  write({archived("t", {result_of(1, "ann", false), abandoned})});
  const auto latest = [&](const char* player) {
    const auto [table, r, has_replay, opponents, header, tournament, round] =
        queries().history(player, {}, {.limit = 1}).value().entries.at(0);
    return fmt::format("{} {} {} {} {} {} {} {} {} {} {} {}", table, r.seat, r.game, r.mode, r.ranked, r.seats,
                       r.reason, r.score, r.rank.value_or(-1), r.won ? int{*r.won} : -1, r.at == noon, has_replay);
  };
  EXPECT_EQ(latest("ann"), "t 1 weiqian online true 2 finished -12 2 0 true true");
  EXPECT_EQ(latest("bob"), "t 9 thirteen private false 10 abandoned 0 -1 -1 false true");
}

TEST_P(StoreContract, ACursorServesOnlyItsOwnList) {
  play(2, result_of(0, "ann", true));
  const auto cursor = queries().history("ann", {}, {.limit = 1}).value().next;
  EXPECT_TRUE(queries().history("ann", {}, {cursor, 1}));
  EXPECT_FALSE(queries().leaderboard("weiqian", {cursor, 1}));
  EXPECT_FALSE(queries().history("ann", {}, {"Hnonsense", 1}));
}

TEST_P(StoreContract, TheResultLogHasEachGameOnceInTheOrderOfCommits) {
  EXPECT_THAT(logged_tables(queries()), IsEmpty());
  core::TableWrite ended_earlier = ann_beats_bob("a");
  ended_earlier.result->ended_at -= 1h;
  write({ann_beats_bob("z")});
  write({archived("solo", {result_of(0, "ann", true)}), ann_beats_bob("m"), ended_earlier});
  write({ann_beats_bob("z")});
  EXPECT_THAT(logged_tables(queries()), ElementsAre("z", "m", "a"));

  const auto first = queries().results(0, 2);
  ASSERT_EQ(first.size(), 2U);
  EXPECT_EQ(first.front().result, ann_beats_bob("z").result);
  const auto rest = queries().results(first.back().number, 2);
  ASSERT_EQ(rest.size(), 1U);
  EXPECT_EQ(rest.front().result, ended_earlier.result);
  EXPECT_THAT(queries().results(rest.back().number, 2), IsEmpty());
}

TEST_P(StoreContract, ATableThatNeverBeganCanBeLogged) {
  const core::GameResult result{"t", "thirteen", "private", false, noon, "abandoned", {{0, "ann", "Guest ann"}}};
  write({{.id = "t", .epoch = 1, .kind = Kind::discard, .result = result}});
  EXPECT_EQ(queries().results(0, 5).at(0).result, result);
}

TEST_P(StoreContract, TheResultLogKeepsADeletedPlayersGamesButNotTheirName) {
  write({ann_beats_bob("before")});
  players().delete_player("ann");
  write({ann_beats_bob("after")});
  const auto entries = queries().results(0, 5);
  ASSERT_EQ(entries.size(), 2U);
  for (const core::LoggedResult& entry : entries) {
    core::GameResult expected = *ann_beats_bob(entry.result.table).result;
    expected.standings.front().name = "";
    EXPECT_EQ(entry.result, expected);
  }
}

}  // namespace
}  // namespace weiqian::store::testing
