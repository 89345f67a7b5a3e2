#pragma once

#include "protocol/seat.hpp"
#include "sdk/cpp/language.hpp"

namespace weiqian::sdk {

struct SeatState {
  std::string name;
  std::string username;  // Empty unless an account sits here.
  bool deleted = false;
  bool bot = false;
  bool connected = false;
  bool left = false;
  bool ready = false;
  bool on_auto = false;
  bool host = false;
  bool stalled = false;  // Too slow, and so on auto until the game ends.
  bool operator==(const SeatState&) const = default;
};

struct Standing {
  Seat seat = 0;
  int score = 0;
  int rank = 0;
  bool won = false;
  bool operator==(const Standing&) const = default;
};

struct Result {
  std::string reason;
  std::vector<Standing> standings;
  std::optional<Seat> leader;
  std::string secret;

  /// The seats that won and came first. `leader` is one seat even in a tie, or if nobody won.
  std::vector<Seat> champions() const;
  bool operator==(const Result&) const = default;
};

/// A snapshot, kept up to date: after apply() it equals the snapshot that the server would send now. The time left and
/// the game's own `state` are left out.
struct TableState {
  std::string id;
  std::int64_t seq = 0;
  std::string game;
  std::string mode;
  Text ruleset;
  bool ranked = false;
  bool scripted = false;
  std::string code;
  std::string commitment;
  std::vector<Seat> you;
  bool seating_open = false;
  std::vector<SeatState> seats;
  std::vector<std::string> expected;  // Those of the last game who have yet to come to its rematch.
  std::optional<Duration> move_time;  // Zero for no clock. A server of release 1.0.0 does not say.
  bool started = false;
  std::vector<std::string> entropy;
  std::optional<Seat> opener;
  std::optional<Result> result;
  std::string tournament;  // Its id, if this is one of its tables.
  int round = 0;

  /// From a `table` message; or from a `replay`, as the table stood before its first event.
  static TableState read(const JsonValue& snapshot);
  void apply(const JsonValue& event);
  /// Whether the event numbers the seats anew. Only the snapshot that comes next says which is now this player's.
  bool is_renumbered_by(const JsonValue& event) const;

  /// Naming the table keeps a late request away from the player's next game.
  JsonValue request(std::string_view type) const { return sdk::request(type).with("table", id); }
  const std::string& name(Seat seat) const { return seats.at(seat).name; }
  bool is_mine(Seat seat) const;
  /// Whether it is this player's only seat, and so can be called "you".
  bool is_me(Seat seat) const { return you.size() == 1 && you.front() == seat; }
  /// This connection's first seat; null for a spectator.
  const SeatState* me() const { return you.empty() ? nullptr : &seats.at(you.front()); }
  /// Ranked, or a tournament's. There a game of skill has no `hint` and no `auto`.
  bool is_contest() const { return ranked || !tournament.empty(); }
  /// Over, or left by this player.
  bool is_done() const { return result || (me() != nullptr && me()->left); }
  /// A game ends when one seat is left, or no person. Whoever left last is not sent that end.
  bool goes_on() const;

  bool operator==(const TableState&) const = default;
};

SeatState read_occupant(const JsonValue& seat);
Seat read_seat(const JsonValue& seat);
std::vector<Seat> read_seats(const JsonValue& seats);

}  // namespace weiqian::sdk
