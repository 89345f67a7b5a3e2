// Prints games/thirteen/rules/win_rates.cpp. The first round's opponents fill the back row first; each later round's
// are the bot, playing by the tables of the round before.

#include <fmt/core.h>

#include "games/thirteen/rules/arranger.hpp"
#include "games/thirteen/tools/self_play.hpp"

namespace weiqian::games::thirteen {
namespace {

// The early rounds only have to come near, so the last gets most of the hands.
constexpr std::array<std::size_t, 5> hands_by_round{5'000, 10'000, 10'000, 20'000, 200'000};
constexpr std::size_t rates_per_line = 6;

WinRates measure_win_rates() {
  const Ruleset standard;
  std::optional<Valuation> values;
  WinRates rates;
  for (std::size_t round = 0; round < hands_by_round.size(); ++round) {
    std::vector<Arrangement> opponents;
    for (const Hand& hand : seeded_hands(round, hands_by_round[round])) {
      if (standard.find_natural(hand)) continue;  // No row is compared with a natural's.
      opponents.push_back(values ? search_arrangement(hand, *values).arrangement
                                 : back_row_first(hand, standard.wheel));
    }
    rates = win_rates_against(opponents);
    values.emplace(standard, rates);
  }
  return rates;
}

constexpr std::string_view source_head = R"(// Written by thirteen-win-rates: see docs/maintainers/thirteen-bot.md.
// Each entry is a class of row and its wins in a million.

#include "games/thirteen/rules/win_rates.hpp"

namespace weiqian::games::thirteen {

// clang-format off
)";

constexpr std::string_view source_tail = R"(// clang-format on

WinRates measured_win_rates() {
  const auto listed = [](const auto& rates) { return std::vector(rates.begin(), rates.end()); };
  return {listed(front_rates), listed(middle_rates), listed(back_rates)};
}

}  // namespace weiqian::games::thirteen
)";

void print_source(const WinRates& rates) {
  fmt::print("{}", source_head);
  for (const Row row : all_rows) {
    fmt::print("constexpr auto {}_rates = std::to_array<WinRate>({{", name_of(row));
    std::size_t printed = 0;
    for (const WinRate& rate : rates[index_of(row)]) {
      fmt::print("{} {{0x{:04X}, {:6}}},", printed++ % rates_per_line == 0 ? "\n " : "", rate.row_class,
                 rate.per_million);
    }
    fmt::print("\n}});\n");
  }
  fmt::print("{}", source_tail);
}

}  // namespace
}  // namespace weiqian::games::thirteen

int main() { weiqian::games::thirteen::print_source(weiqian::games::thirteen::measure_win_rates()); }
