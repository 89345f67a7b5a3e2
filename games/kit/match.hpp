#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/kit/ending.hpp"
#include "games/kit/event.hpp"
#include "protocol/fairness/chance.hpp"

namespace weiqian::games {

/// Words for people.
struct Text {
  std::string en;
  std::string zh;
};
void to_json(Json& json, const Text& text);

struct Standing {
  Seat seat = 0;
  int score = 0;
  int rank = 0;
  bool won = false;
  bool operator==(const Standing&) const = default;
};

struct Result {
  Ending ending = endings::finished;
  std::vector<Standing> standings;  // One per seat, best first; empty when there is no result.
  std::optional<Seat> leader;
};

/// Ranks the standings by score, with whoever left below all who are `playing`. Equals keep their order.
Result rank_standings(Ending ending, std::vector<Standing> standings, SeatSet playing);

/// The seats that must move now. They share one clock, which starts again whenever `prompt` changes.
struct Awaited {
  SeatSet seats;
  std::uint32_t prompt = 0;
  bool own_choice = false;  // A choice that `auto` leaves to the person.
};

/// A way to work out a request. It owns its inputs, so it may run on any thread.
struct Advice {
  std::function<Json()> work_out;
  bool slow = false;  // Too slow for the event loop.
};

/// A move that a client can offer without knowing the game.
struct Choice {
  Text label;
  std::string request;  // The text of a JSON object, which Match::play() accepts as it is.
};

/// One game in play. Every change appends its account to `note`: one line's worth of printable ASCII, with the luck
/// that it met, which becomes part of the stored record and must never change for an engine version.
class Match {
 public:
  virtual ~Match() = default;

  virtual Step start(Chance& chance, std::string& note) = 0;
  /// Makes the request, whose `type` is one of Game::moves(), for whichever of `seats` it falls to, and returns the
  /// step. Called only between start and end. A Refusal leaves the match, the chance and the note untouched.
  virtual Step play(SeatSet seats, const Json& request, Chance& chance, std::string& note) = 0;
  /// Takes seats that are still playing out of the match, with a `left` event for each. It may come before the start,
  /// and then draws nothing.
  virtual Step forfeit(SeatSet seats, LeaveReason reason, Chance& chance) = 0;
  /// Ends the match with no result, so that state() shows nothing as due.
  virtual void halt() = 0;
  /// The seat and request that play() noted so. Throws if the note is not one of this game's.
  virtual std::pair<Seat, Json> read_note(std::string_view note) const = 0;
  /// A short cut for rebuilding a table, which a game of many moves may offer: does what play() would with what
  /// read_note() makes of `noted`, but with no events, and returns the seat. If it returns nothing it has done nothing.
  virtual std::optional<Seat> repeat_quietly(std::string_view /*noted*/, Chance& /*chance*/, std::string& /*note*/) {
    return std::nullopt;
  }

  virtual Awaited awaited() const = 0;
  virtual std::optional<Result> result() const = 0;
  virtual int score(Seat seat) const = 0;
  /// A snapshot's `state`: the text of a JSON object.
  virtual std::string state_text(const View& view) const = 0;
  Json state(const View& view) const;
  /// The position in words, as the holder of these seats may see it. Called only after the start.
  virtual std::vector<Text> summary(SeatSet viewer) const = 0;
  /// At least one move for an awaited seat. It must be quick, and give no advice: ranked tables offer these too.
  virtual std::vector<Choice> choices(Seat seat) const = 0;

  /// The request that a bot would make for an awaited seat.
  virtual Advice bot_move(Seat seat) const = 0;
  /// The fields of a `hint` reply. Throws a Refusal if there is nothing to hint at, as it does unless overridden.
  virtual Advice hint(Seat seat) const;
};

}  // namespace weiqian::games
