#pragma once

// Seeded deals and the win rates that the bot meets in them.

#include <random>

#include "games/thirteen/rules/arrangement.hpp"
#include "games/thirteen/rules/win_rates.hpp"
#include "protocol/fairness/chance.hpp"

namespace weiqian::games::thirteen {

/// Quick luck that is the same on every machine. Not for real tables.
class SeededChance final : public Chance {
 public:
  explicit SeededChance(std::uint64_t seed) : generator_(seed) {}
  unsigned below(unsigned n) override { return static_cast<unsigned>(generator_() % n); }

 private:
  std::mt19937_64 generator_;
};

/// Hands from shuffled decks, four to a deck.
std::vector<Hand> seeded_hands(std::uint64_t seed, std::size_t count);

/// How often each class of row would win against these arrangements.
WinRates win_rates_against(std::span<const Arrangement> opponents);

}  // namespace weiqian::games::thirteen
