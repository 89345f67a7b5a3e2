// The arranging search against exhaustive search, and the bot against simpler ones. See
// docs/maintainers/thirteen-bot.md.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>

#include "games/thirteen/rules/arranger.hpp"
#include "games/thirteen/rules/showdown.hpp"
#include "games/thirteen/tests/brute_force.hpp"
#include "games/thirteen/tests/rulesets.hpp"
#include "games/thirteen/tools/self_play.hpp"

namespace weiqian::games::thirteen {
namespace {

constexpr std::uint64_t benchmark_seed = 2026;  // Not one from which the tables were made.
constexpr int timed_hands = 2'000;
constexpr int counted_hands = 100'000;

/// One iteration is one hand, and every search meets the same hands.
template <auto search>
void time_per_hand(benchmark::State& state) {
  const std::vector<Hand> hands = seeded_hands(benchmark_seed, timed_hands);
  const Valuation valuation{Ruleset()};
  auto hand = hands.begin();
  while (state.KeepRunning()) benchmark::DoNotOptimize(search(*hand++, valuation));
}

template <auto search>
void time_per_fujian_hand(benchmark::State& state) {
  const std::vector<Hand> hands = seeded_hands(benchmark_seed, timed_hands);
  const Valuation valuation(bundled_ruleset("fujian"));
  auto hand = hands.begin();
  while (state.KeepRunning()) benchmark::DoNotOptimize(search(*hand++, valuation));
}

void nodes_expanded(benchmark::State& state) {
  const Valuation valuation{Ruleset()};
  std::vector<int> nodes;
  double total = 0;
  const std::vector<Hand> hands = seeded_hands(benchmark_seed, counted_hands);
  for (auto hand = hands.begin(); state.KeepRunning(); ++hand) {
    total += nodes.emplace_back(search_arrangement(*hand, valuation).nodes_expanded);
  }
  std::ranges::sort(nodes);
  state.counters["mean"] = total / counted_hands;
  state.counters["p99"] = nodes[nodes.size() / 100 * 99];
  state.counters["max"] = nodes.back();
}

int points_won(const Hand& bots, const Hand& opponents) {
  static const Ruleset standard;
  static const Valuation valuation(standard);
  const std::array entries{SeatEntry{0, search_arrangement(bots, valuation).arrangement},
                           SeatEntry{1, back_row_first(opponents, standard.wheel)}};
  return settle(1, entries, standard, {}, std::nullopt).seats[0].points;
}

/// Each deal is played from both sides, which takes out most of the luck of the cards.
void points_against_back_row_first(benchmark::State& state) {
  double total = 0;
  double squares = 0;
  const std::vector<Hand> hands = seeded_hands(benchmark_seed, std::size_t{2} * counted_hands);
  for (auto hand = hands.begin(); state.KeepRunning(); hand += 2) {
    const double points = (points_won(hand[0], hand[1]) + points_won(hand[1], hand[0])) / 2.0;
    total += points;
    squares += points * points;
  }
  const double mean = total / counted_hands;
  state.counters["points_per_hand"] = mean;
  state.counters["standard_error"] = std::sqrt((squares / counted_hands - mean * mean) / counted_hands);
}

/// The bot of release 1.0.0 played every table as today's plays `standard`.
void points_against_standard_bot(benchmark::State& state, std::string_view id) {
  const Ruleset ruleset = bundled_ruleset(id);
  Duel duel;
  while (state.KeepRunning()) {
    duel = duel_on_mirrored_deals(ruleset, Valuation(ruleset).without_home_runs(), Valuation(Ruleset()), benchmark_seed,
                                  counted_hands);
  }
  state.counters["points_per_hand"] = duel.mean;
  state.counters["standard_error"] = duel.standard_error;
}

void timed(benchmark::internal::Benchmark* run) { run->Iterations(timed_hands)->Unit(benchmark::kMicrosecond); }
void counted(benchmark::internal::Benchmark* run) { run->Iterations(counted_hands)->Unit(benchmark::kMicrosecond); }

BENCHMARK(time_per_hand<search_arrangement>)->Apply(timed);
BENCHMARK(time_per_hand<search_exhaustively>)->Apply(timed);
BENCHMARK(time_per_hand<search_exhaustively_with_table>)->Apply(timed);
BENCHMARK(time_per_fujian_hand<search_arrangement>)->Apply(timed);
BENCHMARK(time_per_fujian_hand<suggest>)->Apply(timed);
BENCHMARK(nodes_expanded)->Apply(counted);
BENCHMARK(points_against_back_row_first)->Apply(counted);
BENCHMARK_CAPTURE(points_against_standard_bot, fujian, "fujian")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(points_against_standard_bot, two_four, "two_four")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace weiqian::games::thirteen
