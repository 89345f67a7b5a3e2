#pragma once

#include "server/core/runtime/settings.hpp"
#include "server/core/tournaments/state/tournament_settings.hpp"

namespace weiqian::core {

/// How a tournament goes if everybody stays.
struct TournamentEstimate {
  std::vector<std::size_t> tables;  // In each round. There is none if the entrants are too few.
  Duration game{};                  // A usual one of the first round.
  Duration whole{};
};

/// From games that bots play by the tournament's rules, at the pace of people. Too slow for the loop.
TournamentEstimate estimate_tournament(const TournamentSettings& settings, const games::Registry& registry,
                                       const Settings& server, std::size_t entrants);

}  // namespace weiqian::core
