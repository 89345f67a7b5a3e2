#pragma once

#include "server/core/tables/parts/output_gate.hpp"
#include "server/core/tables/parts/turn_clock.hpp"

namespace weiqian::core {

/// Tells which moves are slow: those that take over half the clock, in a ranked game where `auto` costs a player
/// nothing.
class StallWatch {
 public:
  StallWatch(const Timeline& timeline, const TableState& table, const TurnClock& clock, const OutputGate& gate)
      : timeline_(timeline), table_(table), clock_(clock), gate_(gate) {}

  /// Those of the seats for which a move made now is a slow one that has not been counted.
  SeatSet slow(SeatSet seats) const;
  /// For seats that go on auto, which counts as their move. Otherwise a player could wait, and let the server throw.
  /// Returns the slow ones, once for each run of the clock.
  SeatSet hand_to_auto(SeatSet seats);

 private:
  /// It tells one run of the clock from another.
  Instant deadline() const { return timeline_.now() + clock_.left().value_or(Duration::zero()); }
  SeatSet counted() const { return deadline() == counted_until_ ? counted_ : SeatSet(); }

  const Timeline& timeline_;
  const TableState& table_;
  const TurnClock& clock_;
  const OutputGate& gate_;
  SeatSet counted_;
  Instant counted_until_{};
};

}  // namespace weiqian::core
