#include "server/core/storage/tournament_store.hpp"

#include "tests/store/contract/contract.hpp"

namespace weiqian::store::testing {
namespace {

using ::testing::Pair;

core::StoredTournament tournament_called(const std::string& id, core::Instant created_at = noon) {
  return {{.id = id, .code = "CODE-" + id, .created_at = created_at}, "record of " + id};
}

core::TournamentWrite next_version(core::StoredTournament& tournament) {
  tournament.record += std::to_string(++tournament.heading.version);
  return {tournament};
}

TEST_P(TournamentContract, ATournamentIsFoundByIdCodeOrRequestAndHasThoseToItself) {
  core::StoredTournament first = tournament_called("a");
  first.heading.request = "request";
  ASSERT_TRUE(tournaments().add_tournament(first));
  for (const char* key : {"a", "CODE-a", "request"}) EXPECT_EQ(tournaments().find_tournament(key), first);
  EXPECT_FALSE(tournaments().find_tournament(""));

  core::StoredTournament second = tournament_called("b");
  second.heading.request = "request";
  EXPECT_FALSE(tournaments().add_tournament(second));
  second.heading = {.id = "b", .code = "CODE-a"};
  EXPECT_FALSE(tournaments().add_tournament(second));
  EXPECT_FALSE(tournaments().tournament_version("b"));
}

TEST_P(TournamentContract, OnlyOneOfTwoChangesToAVersionIsStored) {
  core::StoredTournament ours = tournament_called("a");
  core::StoredTournament theirs = ours;
  tournaments().add_tournament(ours);
  ours.heading.status = core::TournamentStatus::cancelled;
  ours.heading.ended_at = noon + 1s;
  EXPECT_TRUE(tournaments().replace_tournament(next_version(ours), noon));
  core::TournamentWrite late = next_version(theirs);
  late.entered = {"ann"};
  EXPECT_FALSE(tournaments().replace_tournament(late, noon));
  EXPECT_EQ(tournaments().find_tournament("a"), ours);
  EXPECT_EQ(tournaments().tournament_version("a"), 2);
  EXPECT_FALSE(profile_of("hash-ann").value().tournament);
}

TEST_P(TournamentContract, AProfileNamesTheTournamentLastEntered) {
  std::map<std::string, core::StoredTournament> both{{"a", tournament_called("a")}, {"b", tournament_called("b")}};
  for (const auto& [id, each] : both) tournaments().add_tournament(each);
  const auto change = [&](const std::string& id, const Texts& entered, const Texts& released) {
    ASSERT_TRUE(tournaments().replace_tournament({next_version(both.at(id)).tournament, entered, released}, noon));
  };
  change("a", {"ann", "bob", "gone"}, {});
  EXPECT_EQ(profile_of("hash-bob").value().tournament, "a");
  change("b", {"ann"}, {});
  change("a", {}, {"ann", "bob"});
  const auto profiles = tournaments().find_profiles({"ann", "bob", "gone"});
  EXPECT_EQ(profiles.size(), 2U);
  EXPECT_EQ(profiles.at("ann").tournament, "b");
  EXPECT_FALSE(profiles.at("bob").tournament);
}

TEST_P(TournamentContract, AnEntrantKeepsTheNameThatTheyLeftWithUntilTheyEnterAgain) {
  core::StoredTournament cup = tournament_called("cup");
  tournaments().add_tournament(cup);
  const auto change = [&](const Texts& entered, const Texts& released) {
    ASSERT_TRUE(tournaments().replace_tournament({next_version(cup).tournament, entered, released}, noon));
  };
  const auto name_in = [&](const std::string& id) { return tournaments().find_entrants(id, {"ann"}).at("ann").name; };
  change({"ann", "gone"}, {});
  players().rename("ann", "金花", noon);
  change({}, {"ann", "gone"});
  players().rename("ann", "Later", noon);
  EXPECT_EQ(name_in("cup"), "金花");
  EXPECT_EQ(name_in("another"), "Later");
  change({"ann"}, {});
  EXPECT_EQ(name_in("cup"), "Later");
  change({}, {"ann"});
  players().delete_player("ann");
  EXPECT_TRUE(tournaments().find_entrants("cup", {"ann", "gone"}).empty());
}

TEST_P(TournamentContract, TournamentsAreListedNewestFirst) {
  for (const auto& each : {tournament_called("a"), tournament_called("b", noon + 1s), tournament_called("c")}) {
    tournaments().add_tournament(each);
  }
  const auto listed = [&](const std::optional<std::string>& after) {
    Texts ids;
    for (const core::StoredTournament& each : tournaments().list_tournaments(after, 2)) ids.push_back(each.heading.id);
    return ids;
  };
  EXPECT_THAT(listed(std::nullopt), ElementsAre("b", "c"));
  EXPECT_THAT(listed("c"), ElementsAre("a"));
}

TEST_P(TournamentContract, ItsGamesAreReadFromTheLogAndShowInHistory) {
  core::TableWrite ours = ann_beats_bob("z");
  ours.result->tournament = {"a", 2, {0, 2, 1}};
  write({ann_beats_bob("other")});
  write({ours});
  const std::vector<core::LoggedResult> results = tournaments().tournament_results("a", 0);
  ASSERT_EQ(results.size(), 1U);
  EXPECT_EQ(results[0].result, ours.result);
  EXPECT_THAT(tournaments().tournament_results("a", results[0].number), IsEmpty());

  const std::vector<core::HistoryEntry> history = queries().history("ann", {}, {.limit = 2}).value().entries;
  EXPECT_EQ(history.at(0).tournament, "a");
  EXPECT_EQ(history.at(0).round, 2U);
  EXPECT_FALSE(history.at(1).tournament);
}

TEST_P(TournamentContract, ATableLeavesATraceFromItsFirstWriteOn) {
  using enum core::TableTrace;
  tables().write({opened("live"), opened("aside"), opened("over")}, noon);
  tables().set_aside("aside", 1, "damaged");
  tables().write({ann_beats_bob("over")}, noon);
  EXPECT_THAT(tournaments().trace_tables({"aside", "live", "never", "over"}),
              ElementsAre(Pair("aside", set_aside), Pair("live", live), Pair("over", finished)));
}

core::TableOpener::Order order_of(const core::TableId& table, const Texts& players) {
  return {table, players, [table, players](const std::set<core::PlayerId>& busy) {
            core::TableHeader header = *opened(table).header;
            std::ranges::copy_if(players, std::back_inserter(header.seated),
                                 [&](const core::PlayerId& player) { return !busy.contains(player); });
            return header;
          }};
}

TEST_P(OpenerContract, DrawnTablesAreSpreadOverTheNodesAndOpenedOnce) {
  for (const std::size_t number : {0U, 1U}) node(number).cluster->sync({});
  node(1).cluster->claim_seat("bob", "elsewhere", std::nullopt);
  const std::vector orders{order_of("t1", {"ann"}), order_of("t2", {"bob"})};
  for (const std::size_t number : {0U, 1U}) {
    EXPECT_THAT(node(number).opener->open_tables(orders, true), ElementsAre("t1", "t2"));
  }
  for (const std::size_t number : {0U, 1U}) EXPECT_EQ(node(number).cluster->sync({}).assigned.size(), 1U);
  EXPECT_EQ(node(0).cluster->find_seat("bob").value().table, "t2");

  node(node(0).cluster->find_seat("ann").value().url == "ws://0" ? 0 : 1).tables.write({ann_beats_bob("t1")}, noon);
  EXPECT_THAT(node(0).opener->open_tables(orders, true), ElementsAre("t1", "t2"));
  EXPECT_FALSE(node(0).cluster->find_seat("ann"));
}

TEST_P(OpenerContract, ATableWaitsForAGameAloneToEndButNotForOneWithOthers) {
  node(0).cluster->sync({});
  for (const auto& [player, mode] : {std::pair("ann", "solo"), std::pair("bob", "private")}) {
    core::TableWrite own = opened(mode);
    own.header->mode = mode;
    own.header->seated = {player};
    node(0).cluster->claim_seat(player, mode, std::nullopt);
    node(0).tables.write({own}, noon);
  }
  const std::vector orders{order_of("t1", {"ann"}), order_of("t2", {"bob"})};
  EXPECT_THAT(node(0).opener->open_tables(orders, true), ElementsAre("t2"));
  EXPECT_EQ(node(0).cluster->find_seat("bob").value().table, "private");
  EXPECT_THAT(node(0).opener->open_tables(orders, false), ::testing::UnorderedElementsAre("t1", "t2"));
}

}  // namespace
}  // namespace weiqian::store::testing
