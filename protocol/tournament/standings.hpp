#pragma once

#include <compare>

#include "protocol/tournament/round.hpp"

namespace weiqian::tournament {

/// In whole parts of a point, so that equal totals are exactly equal.
struct SwissTotal {
  static constexpr std::int64_t parts = 720'720;  // Every size of table divides it.

  std::int64_t points = 0;
  std::int64_t margin = 0;  // The game scores, less each table's mean.

  auto operator<=>(const SwissTotal&) const = default;
};

/// One for each of the players, in order. A table that is not finished counts for nothing.
std::vector<SwissTotal> swiss_totals(Rounds rounds, const Field& players);

struct Standing {
  std::string player;
  std::size_t rank = 1;   // Equals share one, and the ranks that they would have had are skipped.
  double score = 0;       // Swiss points; in a knockout, the score of their last game.
  std::size_t round = 0;  // The last that they were drawn in.
};

/// Ranks the entrants, at any point of a tournament. Equals keep their order. `available` is as for next_field().
std::vector<Standing> standings(const Terms& terms, Rounds rounds, const Field& entrants, const Field& available);

}  // namespace weiqian::tournament
