#pragma once

#include "protocol/tournament/round.hpp"

namespace weiqian::tournament {

/// How a number of players is split into tables.
struct Layout {
  std::vector<std::size_t> sizes;  // The larger first.
  std::size_t byes = 0;
};

/// As few tables as can be, whose sizes differ by one at most. Those for whom no table can be made have byes.
Layout lay_out(const Terms& terms, std::size_t players);

/// The rounds that so many players have before them, if none leaves. `played` rounds are behind them.
std::vector<Layout> plan_rounds(const Terms& terms, std::size_t players, std::size_t played = 0);

}  // namespace weiqian::tournament
