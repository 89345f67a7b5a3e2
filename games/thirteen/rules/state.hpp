#pragma once

// Thirteen (十三张): each seat secretly sets thirteen cards in three rows, and at the showdown row meets row.
// docs/players/rules.md states the rules.

#include "games/kit/match.hpp"
#include "games/thirteen/rules/happening.hpp"
#include "protocol/fairness/chance.hpp"

namespace weiqian::games::thirteen {

/// A hand for each seat.
using Deal = std::vector<Hand>;

/// One game, from before its start to its result. A move that throws a Refusal has changed nothing.
class State {
 public:
  /// The scripted deals come first, and draw no luck. The ruleset must outlast the state.
  State(const Ruleset& ruleset, std::size_t seats, Options options, std::vector<Deal> script = {});

  Happenings start(Chance& chance);
  /// `hand`, if given, is the hand that the move was meant for.
  Happenings stake(Seat seat, int multiplier, std::optional<int> hand, Chance& chance);
  Happenings arrange(Seat seat, const Arrangement& rows, std::optional<int> hand, Chance& chance);
  Happenings forfeit(SeatSet seats, LeaveReason reason, Chance& chance);
  void halt() { board_.stage = Stage::over; }

  Sight seen_by(SeatSet viewer) const { return {board_, cards_.seen_by(viewer), rows_.seen_by(viewer)}; }
  const Board& board() const { return board_; }
  const Ruleset& ruleset() const { return *ruleset_; }
  const Options& options() const { return options_; }
  /// Whether a seat that shot all whom it meets in this hand would have a home run.
  bool allows_home_run() const { return !board_.banker && dealt_in_.size() == most_seats; }
  Awaited awaited() const;
  std::optional<Result> result() const;
  /// The cards that this seat has yet to set. Throws a Refusal if it has none.
  Hand cards_to_set(Seat seat) const;

 private:
  void require_hand(std::optional<int> hand) const;
  void advance(Happenings& out, Chance& chance);
  void begin_hand(Happenings& out, Chance& chance);
  void open_staking(Happenings& out);
  void deal(Happenings& out, Chance& chance);
  void show_down(Happenings& out);
  void finish(Ending ending);
  SeatEntry entry_of(Seat seat) const;

  const Ruleset* ruleset_;
  Options options_;
  std::vector<Deal> script_;
  Board board_;
  Private<Hand> cards_;
  Private<Arrangement> rows_;
  SeatSet playing_;
  SeatSet dealt_in_;  // Those who hold cards, including any who have left since the deal.
  std::uint32_t prompt_ = 0;
  std::optional<Ending> ending_;
};

}  // namespace weiqian::games::thirteen
