#pragma once

#include <map>

#include "loadtest/metrics/run_stats.hpp"
#include "protocol/seat.hpp"
#include "sdk/cpp/tournament_state.hpp"

namespace weiqian::load {

/// What one entrant saw at one table.
struct TableSeen {
  int round = 0;
  Seat seat = 0;
  bool left = false;
  std::optional<std::pair<int, int>> score_and_rank;  // From `game_over`, which a leaver is not sent.
};

/// What one entrant has seen and been told.
struct EntrantLog {
  std::string player;
  std::map<std::string, TableSeen> tables;
  std::string last_news;  // The text of a `tournament` message.

  sdk::TournamentState news() const { return sdk::TournamentState::read(sdk::JsonValue::parse(last_news)); }
};

/// What a tournament's entrants share with the organiser who runs it.
struct SharedState {
  std::string code;
  std::vector<EntrantLog> entrants;

  int round = 0;
  Time round_started;
  RoundTimes times;
  /// How many have heard that `round` is over, and how many have its final before them.
  std::size_t past_round = 0;
  std::size_t at_final = 0;
  /// A final's first move waits for the audience, so that all of it is timed.
  bool holds_moves = false;
};

}  // namespace weiqian::load
