#pragma once

#include <vector>

#include "loadtest/metrics/run_stats.hpp"
#include "protocol/seat.hpp"

namespace weiqian::load {

/// What the generator's players at one table share: when its moves are due, and who has yet to hear each.
/// A step is whatever the game numbers its moves by: a turn, or a hand.
class TableTracker {
 public:
  explicit TableTracker(RunStats& stats) : stats_(stats) {}

  void attend(Seat seat);
  void absent(Seat seat);
  /// A spectator goes by its number among all the players.
  void watch(std::size_t spectator);
  void unwatch(std::size_t spectator);

  /// Steps keep to a timetable, `think` apart, so a slow server is charged for the moves that it delays too. After a
  /// break that is not the server's doing, the timetable starts again at `fresh_start`.
  Time due(std::int64_t step, Duration think, Time fresh_start);
  void break_timetable() { step_.reset(); }

  void moved(Seat mover, std::int64_t step, Time due);
  void heard(Seat hearer, Seat mover, std::int64_t step, Time now);
  void spectator_heard(std::size_t spectator, Seat mover, std::int64_t step, Time now);
  /// Counts the game, however many of its players say so.
  void ended();

 private:
  /// A set of spectators. It is copied for each move, so it costs nothing while it has never had any.
  class Spectators {
   public:
    void set(std::size_t spectator, bool is_in);
    bool empty() const { return count_ == 0; }

   private:
    std::vector<bool> is_in_;
    std::size_t count_ = 0;
  };

  struct Move {
    Seat mover;
    std::int64_t step;
    Time due;
    SeatSet unaware;
    Spectators unaware_spectators;
    bool was_watched;

    bool is_heard() const { return unaware.empty() && unaware_spectators.empty(); }
  };

  std::vector<Move>::iterator find(Seat mover, std::int64_t step);
  void time_if_heard(std::vector<Move>::iterator move, Time now);

  RunStats& stats_;
  SeatSet attending_;
  Spectators spectators_;
  std::vector<Move> moves_;
  std::optional<std::int64_t> step_;
  Time due_;
  bool ended_ = false;
};

}  // namespace weiqian::load
