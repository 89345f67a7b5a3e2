#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "games/kit/game.hpp"
#include "protocol/fairness/fair_stream.hpp"

namespace weiqian::games {

/// A record that cannot be read, or that plays out differently from what it says.
class BadRecord : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A match with its committed luck and its record. The setup, the secret and moves() determine everything, so crash
/// recovery, hand-over, replays and `verify` all come through here.
///
/// It adds what all games share to their steps: `entropy` and `opener` in `started`, and the one `game_over`.
///
/// The record's lines are `start SETUP ENTROPY,ENTROPY... NOTE`, `left SEAT,SEAT... REASON`, `halt ENDING`, and a
/// move's note by itself, which must begin with none of those words. SETUP is a fingerprint of the setup.
class Playthrough {
 public:
  static constexpr auto keywords = std::to_array<std::string_view>({"start", "left", "halt"});

  Playthrough(Setup setup, const Secret& secret);
  /// Plays a record again, collecting its events in `all` if given. Throws BadRecord.
  static Playthrough restore(Setup setup, const Secret& secret, std::string_view moves, Step* all = nullptr);

  Step start(std::vector<std::string> entropy);
  /// Throws a Refusal, also before the start and after the end.
  Step play(SeatSet seats, const Json& request);
  Step forfeit(SeatSet seats, LeaveReason reason);
  /// Ends the game with no result, as `abandoned` or `expired`; or with the scores as they stand, as `adjudicated`.
  Step halt(Ending ending);

  const Setup& setup() const { return setup_; }
  const Secret& secret() const { return secret_; }
  const Match& match() const { return *match_; }
  /// One line per step, each ending in a newline. It only ever grows.
  const std::string& moves() const { return moves_; }
  bool started() const { return stream_.has_value(); }
  const std::vector<std::string>& entropy() const { return entropy_; }
  /// The seats for which play() has taken a move.
  SeatSet movers() const { return movers_; }
  SeatSet leavers() const { return leavers_; }
  std::optional<LeaveReason> leave_reason(Seat seat) const;
  const std::optional<Result>& result() const { return result_; }
  /// The fields of `game_over`, or null before the end.
  Json result_fields() const;

 private:
  void require_unfinished() const;
  /// Adds `game_over` to the step if the match has just ended.
  Step conclude(Step step);
  /// Does again what one line of a record says.
  Step repeat(std::string_view line);
  /// The same with no events, if the match has a short cut for that line.
  bool repeat_quietly(std::string_view line);

  Setup setup_;
  Secret secret_;
  std::unique_ptr<Match> match_;
  std::optional<FairStream> stream_;
  std::vector<std::string> entropy_;
  std::string moves_;
  SeatSet movers_;
  SeatSet leavers_;
  std::array<LeaveReason, max_seats> leave_reasons_{};
  std::optional<Result> result_;
};

/// The fields of an `overview` reply besides `type`, `table` and `seq`.
Json overview_fields(const Playthrough& play, const View& view);

}  // namespace weiqian::games
