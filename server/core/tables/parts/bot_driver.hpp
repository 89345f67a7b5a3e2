#pragma once

#include "server/core/tables/parts/output_gate.hpp"
#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// Moves for a table's bots, and for people on auto, after a pause. Slow moves are worked out on a worker thread.
class BotDriver {
 public:
  using Move = std::function<void(Seat seat, const Json& request)>;

  BotDriver(Context& context, const TableState& table, const OutputGate& gate, Move move)
      : context_(context), table_(table), gate_(gate), move_(std::move(move)), pause_(context.timeline, [this] {
          move_all();
        }) {}

  /// Begins the pause if a move is due, unless one is running.
  void wake();
  /// Begins the pause afresh.
  void restart();
  /// Drops the moves that are being worked out, too.
  void stop();

 private:
  SeatSet due() const;
  std::uint32_t prompt() const { return table_.play.match().awaited().prompt; }
  void move_all();
  void think(Seat seat, games::Advice advice);

  Context& context_;
  const TableState& table_;
  const OutputGate& gate_;
  Move move_;
  Timer pause_;
  /// Seats whose move a worker has. A worker's answer holds it weakly, and so learns that the driver has gone.
  std::shared_ptr<SeatSet> thinking_;
};

}  // namespace weiqian::core
