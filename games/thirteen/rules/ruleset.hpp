#pragma once

// What varies between regional counts. docs/operators/rulesets.md describes the file that states it.

#include <vector>

#include "games/thirteen/rules/natural.hpp"
#include "games/thirteen/rules/row.hpp"

namespace weiqian::games::thirteen {

/// What the loser of one row pays.
struct RowPay {
  int stake = 0;
  /// On top of the stake, by the kind that wins. It never falls as the kind rises, which the bot's search relies on.
  std::array<int, all_kinds.size()> bonuses{};

  constexpr int bonus(RowKind kind) const { return bonuses[index_of(kind)]; }
  bool operator==(const RowPay&) const = default;
};

/// What winning every row does to a settlement: it is multiplied, and then added to.
struct Reward {
  int times = 1;
  int plus = 0;

  constexpr int extra_on(int points) const { return points * (times - 1) + plus; }
  bool operator==(const Reward&) const = default;
};

/// Whether a Reward multiplies bonuses along with the stakes, or they are added afterwards.
enum class Bonuses : std::uint8_t { multiplied, added };
constexpr auto names_of(Bonuses /*tag*/) { return std::to_array<std::string_view>({"multiplied", "added"}); }

struct NaturalPay {
  Natural natural = Natural::dragon;
  int points = 0;
  bool operator==(const NaturalPay&) const = default;
};

/// The defaults are the ruleset `standard`. Stored games depend on them, since a file states only what differs.
struct Ruleset {
  int hands = 4;  // With a banker, there is one for each seat instead.
  Wheel wheel = Wheel::lowest;
  std::array<RowPay, all_rows.size()> rows{RowPay{1}, RowPay{2}, RowPay{3}};
  int majority = 0;  // For winning more rows than the other seat. No Reward multiplies it.
  Reward shot;       // For winning all three rows from a seat.
  Reward home_run;   // For shooting all three other seats, on top of each shot.
  Bonuses bonuses = Bonuses::multiplied;
  /// Highest first.
  std::vector<NaturalPay> naturals{{Natural::suited_dragon, 26}, {Natural::dragon, 13},   {Natural::all_high, 6},
                                   {Natural::all_low, 6},        {Natural::six_pairs, 6}, {Natural::three_flushes, 6},
                                   {Natural::three_straights, 6}};

  const RowPay& pay(Row row) const { return rows[index_of(row)]; }

  /// The highest of these naturals that the hand makes.
  std::optional<Natural> find_natural(const Hand& hand) const {
    for (const NaturalPay& listed : naturals) {
      if (makes(hand, listed.natural)) return listed.natural;
    }
    return std::nullopt;
  }

  bool operator==(const Ruleset&) const = default;
};

}  // namespace weiqian::games::thirteen
