#include "games/weiqian/rules/dice.hpp"

#include <algorithm>
#include <vector>

namespace weiqian::games::dice {
namespace {

/// ranks[i][f] is C(f + i, i + 1). Summed over sorted dice, it numbers the combinations with no gap.
constexpr std::array<std::array<std::uint16_t, 6>, 6> combination_ranks{{{0, 1, 2, 3, 4, 5},
                                                                         {0, 1, 3, 6, 10, 15},
                                                                         {0, 1, 4, 10, 20, 35},
                                                                         {0, 1, 5, 15, 35, 70},
                                                                         {0, 1, 6, 21, 56, 126},
                                                                         {0, 1, 7, 28, 84, 210}}};

/// Putting each of these pairs of places in order sorts any six values.
constexpr std::array<std::array<std::uint8_t, 2>, 12> sorting_network{
    {{0, 5}, {1, 3}, {2, 4}, {1, 2}, {3, 4}, {0, 3}, {2, 5}, {0, 1}, {2, 3}, {4, 5}, {1, 2}, {3, 4}}};

constexpr std::array<int, 7> factorials{1, 1, 2, 6, 24, 120, 720};

/// Unlike std::sort, this has no branch on the dice, which the processor could only guess at.
Dice in_rising_order(Dice dice) {
#pragma GCC unroll 12
  for (const auto& [low, high] : sorting_network) {
    const Face lesser = std::min(dice[low], dice[high]);
    dice[high] = static_cast<Face>(dice[low] + dice[high] - lesser);
    dice[low] = lesser;
  }
  return dice;
}

std::vector<Combination> list_combinations() {
  std::vector<Combination> all;
  Dice dice{1, 1, 1, 1, 1, 1};
  for (all.emplace_back(dice); dice.front() < 6; all.emplace_back(dice)) {
    // Raise the first die that can rise and stay sorted, and start again on those before it.
    std::size_t at = 0;
    while (at + 1 < dice.size() && dice[at] == dice[at + 1]) dice[at++] = 1;
    ++dice[at];
  }
  return all;
}

}  // namespace

Dice throw_dice(Chance& chance) {
  Dice dice{};
  for (Face& face : dice) face = static_cast<Face>(throw_die(chance));
  return dice;
}

Combination::Combination(Dice dice) : sorted_(in_rising_order(dice)) {
  for (std::size_t at = 0; at < sorted_.size(); ++at) index_ += combination_ranks[at][sorted_[at] - 1U];
}

std::span<const Combination> Combination::all() {
  static const std::vector<Combination> combinations = list_combinations();
  return combinations;
}

int Combination::outcomes() const {
  const Tally tally(sorted_);
  int orders = factorials[6];
  for (Face face = 1; face <= 6; ++face) orders /= factorials[tally[face]];
  return orders;
}

}  // namespace weiqian::games::dice
