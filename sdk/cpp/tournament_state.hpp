#pragma once

#include "sdk/cpp/json_value.hpp"

namespace weiqian::sdk {

/// Where this player stands in a tournament.
struct OwnEntry {
  std::string status;  // `waiting`, `playing`, `bye`, `through`, `out`, `absent`, `finished`, `withdrawn` or `removed`.
  std::string table;   // Theirs, while its game goes on.
  std::optional<int> rank;
  double score = 0;
  std::optional<int> missed;  // The last round at whose table they did not show up.
};

/// A `tournament` message. Each one replaces the last.
struct TournamentState {
  std::string id;
  std::string name;
  std::string status;  // `open`, `playing`, `over` or `cancelled`.
  std::string game;
  std::string format;
  std::string commitment;
  int round = 0;  // Zero before the start.
  int rounds = 0;
  bool is_final = false;
  int entrants = 0;
  int remaining = 0;
  int tables_playing = 0;
  std::optional<Duration> next_round_in;
  std::string to_watch;  // The final, or else a table that is still playing.
  std::vector<std::string> champions;
  OwnEntry you;

  static TournamentState read(const JsonValue& message);

  /// Whether there is no more to hear: it has ended, or this player is no longer part of it.
  bool is_done() const;
  /// Whether this player may yet be given a seat.
  bool is_in_running() const { return !is_done() && you.status != "out" && you.status != "finished"; }
};

/// Asks an entrant's tournament how it stands, and brings them back if they missed a round.
inline JsonValue return_to_tournament(std::string_view id) {
  return request("enter_tournament").with("tournament", id);
}

/// A tournament's code is longer than a table's. Spaces and dashes don't count.
bool is_tournament_code(std::string_view typed);

}  // namespace weiqian::sdk
