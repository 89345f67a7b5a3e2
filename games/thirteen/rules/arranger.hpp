#pragma once

// Finds the best of a hand's 72,072 settings by A* search. See docs/maintainers/thirteen-bot.md.

#include "games/thirteen/rules/valuation.hpp"

namespace weiqian::games::thirteen {

struct Search {
  Arrangement arrangement;
  Value value = 0;
  int nodes_expanded = 0;
};

/// The setting with the greatest value among those that do not foul. It depends on the cards, not on their order.
Search search_arrangement(const Hand& hand, const Valuation& valuation);

struct Suggestion {
  Arrangement rows;
  Aim aim = Aim::points;
};

/// The best setting for each aim, the bot's own first. One that differs from an earlier only in kickers is left out.
std::vector<Suggestion> suggest(const Hand& hand, const Valuation& valuation);

}  // namespace weiqian::games::thirteen
