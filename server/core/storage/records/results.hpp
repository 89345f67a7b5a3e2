#pragma once

// How games ended, and what is read back from that.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/seat.hpp"
#include "protocol/vocabulary.hpp"
#include "server/core/storage/records/players.hpp"

namespace weiqian::core {

/// How a game went for one person. Keyed by table and seat, so storing it twice counts once.
struct SeatResult {
  Seat seat = 0;
  PlayerId player;
  std::string name;
  std::string game;
  std::string mode;
  bool ranked = false;  // Raises the totals, if `won` is set.
  std::size_t seats = 0;
  std::string reason;  // The ending, or how the player left.
  int score = 0;
  std::optional<int> rank;
  std::optional<bool> won;     // Nothing when the game had no result.
  bool played_to_end = false;  // Neither a forfeit nor a win as the last seat.
  Instant at{};
  std::optional<Cooldown> cooldown;  // Replaces the player's, if it ends later.
  /// For one who stayed in a game that somebody left: whether they win it played out. The rating goes by this.
  std::optional<bool> won_played_out;
};

/// A game's part in a tournament.
struct TournamentGame {
  TournamentId tournament;
  std::size_t round = 0;
  std::vector<Seat> order;  // Every seat, best first, with equals parted as the game parts them.

  bool operator==(const TournamentGame&) const = default;
};

/// How a whole game ended, for whatever follows games. Keyed by table, so storing it twice logs it once.
struct GameResult {
  struct Standing {
    Seat seat = 0;
    std::optional<PlayerId> player;  // Nothing for a bot.
    std::string name;
    int score = 0;
    std::optional<int> rank;
    std::optional<bool> won;
    std::optional<LeaveReason> left;
    std::optional<std::string> external_id;  // Only when read from the result log.
    bool operator==(const Standing&) const = default;
  };

  TableId table;
  std::string game;
  std::string mode;
  bool ranked = false;
  Instant ended_at{};
  std::string reason;
  std::vector<Standing> standings;  // In order of seat.
  std::string metadata;             // The text of a JSON object from whoever reserved the table, or empty.
  std::optional<TournamentGame> tournament;
  bool operator==(const GameResult&) const = default;
};

struct LoggedResult {
  std::int64_t number = 0;  // Positive, and rises in the order of commits.
  GameResult result;
};

struct Totals {
  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t losses = 0;
  bool operator==(const Totals&) const = default;
};

struct LeaderboardEntry {
  std::int64_t rank = 0;  // Equal ratings share one, and the ranks that they would have had are skipped.
  PlayerId player;
  std::string name;
  std::int64_t games = 0;
  std::int64_t wins = 0;
  double rating = 0;
  std::optional<std::string> username;
};

struct Opponent {
  Seat seat = 0;
  std::optional<PlayerId> player;  // Nothing for a bot.
  std::string name;                // Empty for a player who was deleted.
  std::optional<std::string> username;
  bool operator==(const Opponent&) const = default;
};

struct HistoryEntry {
  TableId table;
  SeatResult result;
  bool has_replay = false;
  /// The other seats that the result log has, in order.
  std::vector<Opponent> opponents;
  /// The replay's header, if there is one and `opponents` lacks a seat, as it does for a game of one person.
  std::string header;
  /// These two are from the result log.
  std::optional<TournamentId> tournament;
  std::optional<std::size_t> round;
};

}  // namespace weiqian::core
