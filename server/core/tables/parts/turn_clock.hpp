#pragma once

#include <algorithm>

#include "server/core/runtime/context.hpp"
#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// The time that a table gives people to get ready, and then to make each move.
class TurnClock {
 public:
  TurnClock(Context& context, const TableState& table, std::function<void()> on_time_up)
      : context_(context),
        usual_(context.settings.idle_timeout),
        table_(table),
        timer_(context.timeline, std::move(on_time_up)) {}

  /// Gives the full time for whatever the table waits for, or stops if that has no limit.
  void restart() {
    prompt_ = table_.play.match().awaited().prompt;
    if (table_.over() || table_.seats.open()) return stop();
    if (!table_.play.started()) {
      return run_for(table_.reservation ? table_.reservation->start_within : context_.settings.ready_timeout);
    }
    table_.policy.timed ? run_for(time_to_move()) : stop();
  }

  /// Restarts it, to stand still for so long first. Later restarts do not cut that short.
  void delay(Duration wait) {
    runs_from_ = context_.timeline.now() + wait;
    restart();
  }

  /// Whether the game has gone on from what the clock was last set for.
  bool outdated() const { return table_.over() || table_.play.match().awaited().prompt != prompt_; }
  Duration time_to_move() const { return table_.policy.idle_timeout.value_or(usual_); }
  std::optional<Duration> left() const {
    const std::optional<Duration> until_due = timer_.left();
    return until_due ? std::optional(*until_due - standstill()) : std::nullopt;
  }
  void stop() { timer_.cancel(); }

 private:
  Duration standstill() const { return std::max(Duration::zero(), runs_from_ - context_.timeline.now()); }
  void run_for(Duration time) { timer_.arm_in(standstill() + time); }

  const Context& context_;
  const Duration usual_;  // A reload does not change what the players were told.
  const TableState& table_;
  Timer timer_;
  Instant runs_from_{};
  std::uint32_t prompt_ = 0;
};

}  // namespace weiqian::core
