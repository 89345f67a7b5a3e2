#include <gmock/gmock.h>

#include <map>
#include <numeric>
#include <random>

#include "protocol/tournament/advancing.hpp"
#include "protocol/tournament/draw.hpp"
#include "protocol/tournament/layout.hpp"
#include "protocol/tournament/standings.hpp"

namespace weiqian::tournament {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

constexpr std::size_t largest_field = 2000;
constexpr Secret test_secret{1, 2, 3};

Field field_of(std::size_t size) {
  Field field;
  while (field.size() < size) field.push_back(std::to_string(field.size()));
  return field;
}

/// A negative score is that of somebody who left. Equals are parted by seat.
Table played(Field players, const std::vector<int>& scores) {
  Table table{.players = std::move(players)};
  for (auto own = scores.begin(); own != scores.end(); ++own) {
    const int rank = 1 + static_cast<int>(std::ranges::count_if(scores, [&](int other) { return other > *own; }));
    const int place = rank + static_cast<int>(std::count(scores.begin(), own, *own));
    table.outcomes.push_back({*own, rank, place, *own < 0 ? std::optional(LeaveReason::idle) : std::nullopt});
  }
  return table;
}

/// With many equal scores, and now and then a forfeit.
void play_at_random(Round& round, std::mt19937& random, bool forfeits) {
  for (Table& table : round.tables) {
    std::vector<int> scores(table.players.size());
    for (int& score : scores) score = forfeits && random() % 16 == 0 ? -1 : static_cast<int>(random() % 6);
    table = played(std::move(table.players), scores);
  }
}

/// Each size of field gets one of these, in turn. There is a game of two or more, and one of exactly three or four.
Terms terms_for(std::size_t size, Format format) {
  constexpr std::array<Terms, 7> shapes{
      {{{}, 2, 10, 1}, {{}, 2, 4, 2}, {{}, 3, 3, 1}, {{}, 2, 2, 1}, {{}, 2, 7, 3}, {{}, 4, 5, 1}, {{}, 2, 16, 1}}};
  Terms terms = shapes[size % shapes.size()];
  terms.format = format;
  terms.rounds = size < 100 ? 6 : 2;
  return terms;
}

/// That everybody in the field has one place in the round, and nobody else has any.
bool seats_exactly(const Round& round, const Field& field, std::size_t entrants) {
  std::vector<int> places(entrants);
  for (const std::string& player : field) --places[std::stoul(player)];
  for (const std::string& player : round.byes) ++places[std::stoul(player)];
  for (const Table& table : round.tables) {
    for (const std::string& player : table.players) ++places[std::stoul(player)];
  }
  return std::ranges::count(places, 0) == std::ssize(places);
}

/// Counts the round's byes, and says whether each went to somebody who had had no more than anybody seated.
bool byes_are_fair(const Round& round, std::vector<int>& had) {
  int most = 0;
  for (const std::string& player : round.byes) most = std::max(most, had[std::stoul(player)]++);
  return most == 0 || std::ranges::all_of(round.tables, [&](const Table& table) {
           return std::ranges::all_of(table.players,
                                      [&](const std::string& each) { return had[std::stoul(each)] >= most; });
         });
}

bool ranks_are_sound(const std::vector<Standing>& ranked) {
  for (std::size_t at = 0; at < ranked.size(); ++at) {
    if (ranked[at].rank != at + 1 && (at == 0 || ranked[at].rank != ranked[at - 1].rank)) return false;
  }
  return true;
}

TEST(TournamentLayout, HasTheFewestTablesAndByesForEveryField) {
  for (const auto& [least, most] : {std::pair(2U, 2U), {2, 3}, {2, 4}, {2, 10}, {3, 3}, {4, 5}, {5, 16}}) {
    for (std::size_t players = 2; players <= largest_field; ++players) {
      const auto [sizes, byes] = lay_out({.min_table_size = least, .table_size = most}, players);
      const std::size_t seated = std::reduce(sizes.begin(), sizes.end());
      ASSERT_EQ(seated + byes, players);
      ASSERT_TRUE(byes == 0 || ((sizes.size() + 1) * least > players && seated == sizes.size() * most)) << players;
      if (sizes.empty()) continue;
      ASSERT_TRUE(std::ranges::is_sorted(sizes, std::greater()) && sizes.front() - sizes.back() <= 1) << players;
      ASSERT_TRUE(sizes.back() >= least && sizes.front() <= most && (sizes.size() - 1) * most < seated) << players;
    }
  }
}

TEST(TournamentRules, AKnockoutOfAnyFieldFindsOneChampionInTheRoundsPlanned) {
  std::mt19937 random(1);
  for (std::size_t size = 2; size <= largest_field; ++size) {
    SCOPED_TRACE(size);
    const Terms terms = terms_for(size, Format::knockout);
    if (size < terms.min_table_size) continue;
    const bool forfeits = size % 2 == 0;
    const Field entrants = field_of(size);
    std::vector<Round> rounds;
    std::vector<int> byes(size);
    for (Field field = entrants; field.size() >= terms.min_table_size; field = next_field(terms, rounds, field)) {
      ASSERT_LE(rounds.size(), plan_rounds(terms, size).size());
      Round& round = rounds.emplace_back(draw_round(terms, test_secret, rounds, field));
      ASSERT_TRUE(seats_exactly(round, field, size) && byes_are_fair(round, byes));
      ASSERT_EQ(is_final(terms, round), field.size() <= terms.table_size);
      play_at_random(round, random, forfeits);
    }
    ASSERT_TRUE(is_over(terms, rounds, entrants));
    const std::vector<Standing> ranked = standings(terms, rounds, entrants, entrants);
    ASSERT_TRUE(ranked.size() == size && ranks_are_sound(ranked));
    if (forfeits) continue;
    ASSERT_EQ(rounds.size(), plan_rounds(terms, size).size());
    ASSERT_TRUE(std::ranges::is_sorted(ranked, std::greater(), &Standing::round));
    const Table& last = rounds.back().tables.at(0);
    for (Seat seat = 0; seat < last.players.size(); ++seat) {
      const auto place = static_cast<std::size_t>(last.outcomes[seat].place);
      ASSERT_TRUE(ranked[place - 1].player == last.players[seat] && ranked[place - 1].rank == place);
    }
  }
}

TEST(TournamentRules, ASwissOfAnyFieldSeatsNeighboursAndGivesFiftyPointsAHead) {
  std::mt19937 random(2);
  for (std::size_t size = 2; size <= largest_field; ++size) {
    SCOPED_TRACE(size);
    const Terms terms = terms_for(size, Format::swiss);
    const Field entrants = field_of(size);
    std::vector<Round> rounds;
    std::vector<int> byes(size);
    while (!is_over(terms, rounds, entrants)) {
      const std::vector<SwissTotal> totals = swiss_totals(rounds, entrants);
      Round& round = rounds.emplace_back(draw_round(terms, test_secret, rounds, entrants));
      ASSERT_TRUE(seats_exactly(round, entrants, size) && byes_are_fair(round, byes));
      std::optional<SwissTotal> worst_above;
      for (const Table& table : round.tables) {
        const auto total_of = [&](const std::string& player) { return totals[std::stoul(player)]; };
        ASSERT_TRUE(!worst_above || total_of(std::ranges::max(table.players, {}, total_of)) <= *worst_above);
        worst_above = total_of(std::ranges::min(table.players, {}, total_of));
      }
      play_at_random(round, random, false);
    }
    const std::vector<Standing> ranked = standings(terms, rounds, entrants, entrants);
    ASSERT_TRUE(ranks_are_sound(ranked) && std::ranges::is_sorted(ranked, std::greater(), &Standing::score));
    const double sum =
        std::transform_reduce(ranked.begin(), ranked.end(), 0.0, std::plus(), std::mem_fn(&Standing::score));
    ASSERT_NEAR(sum, 50.0 * static_cast<double>(size * terms.rounds), 1e-4);
  }
}

std::vector<std::pair<std::string, std::size_t>> ranks_of(const Terms& terms, Rounds rounds, const Field& entrants,
                                                          const Field& available) {
  std::vector<std::pair<std::string, std::size_t>> ranks;
  for (const Standing& each : standings(terms, rounds, entrants, available)) ranks.emplace_back(each.player, each.rank);
  return ranks;
}

TEST(TournamentDraw, FollowsFromTheSecretTheRoundAndWhoIsInTheField) {
  Field field = field_of(300);
  const Field lots = draw_lots(test_secret, 1, field);
  EXPECT_NE(draw_lots(test_secret, 2, field), lots);
  EXPECT_NE(draw_lots(Secret{}, 1, field), lots);
  std::ranges::reverse(field);
  EXPECT_EQ(draw_lots(test_secret, 1, field), lots);
}

TEST(TournamentDraw, GivesEachOrderAlike) {
  std::map<Field, int> counts;
  for (std::size_t round = 1; round <= 6000; ++round) ++counts[draw_lots(test_secret, round, field_of(3))];
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 120);
}

TEST(TournamentRules, AllOfATableGoOnOnlyIfSomebodyLeft) {
  const Terms terms{.table_size = 4, .advance = 3};
  const std::vector<Round> rounds{
      {{played({"a", "b", "c"}, {1, 5, 1}), played({"d", "e", "f"}, {0, -1, 0}), played({"g", "h"}, {-1, -1})}}};
  const Field all{"a", "b", "c", "d", "e", "f", "g", "h"};
  EXPECT_THAT(next_field(terms, rounds, all), ElementsAre("a", "b", "d", "f"));
  EXPECT_THAT(ranks_of(terms, rounds, all, {"b", "c", "d", "f"}),
              ElementsAre(Pair("b", 1), Pair("d", 1), Pair("f", 1), Pair("a", 4), Pair("c", 5), Pair("e", 6),
                          Pair("g", 6), Pair("h", 6)));
}

TEST(TournamentRules, TheBestWhoWerePutOutMakeUpAFinalThatIsShort) {
  const Terms terms{.min_table_size = 3, .table_size = 3};
  const std::vector<Round> rounds{{{played({"a", "b", "c"}, {9, 2, 1}), played({"d", "e", "f"}, {9, 0, 3})}}};
  EXPECT_THAT(next_field(terms, rounds, {"a", "b", "c", "d", "e", "f"}), ElementsAre("a", "d", "f"));
  EXPECT_TRUE(is_over(terms, rounds, {"a", "d"}));
  EXPECT_THAT(next_field(terms, rounds, {"a", "b", "c"}), ElementsAre("a"));
}

TEST(TournamentRules, SwissPointsAreTheShareOfTheTableBelowAndEqualsArePartedByMargin) {
  const Terms terms{.format = Format::swiss, .table_size = 5};
  const std::vector<Round> rounds{
      {{played({"a", "b", "c", "d", "e"}, {9, 4, 4, 1, -1}), played({"f", "g"}, {30, 0})}, {"bye"}}};
  const Field all{"a", "b", "c", "d", "e", "f", "g", "bye", "late"};
  EXPECT_THAT(ranks_of(terms, rounds, all, all),
              ElementsAre(Pair("f", 1), Pair("a", 2), Pair("b", 3), Pair("c", 3), Pair("bye", 5), Pair("d", 6),
                          Pair("late", 7), Pair("e", 8), Pair("g", 9)));
  std::vector<double> scores;
  for (const Standing& each : standings(terms, rounds, all, all)) scores.push_back(each.score);
  EXPECT_THAT(scores, ElementsAre(100, 100, 62.5, 62.5, 50, 25, 0, 0, 0));
}

}  // namespace
}  // namespace weiqian::tournament
