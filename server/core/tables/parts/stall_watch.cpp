#include "server/core/tables/parts/stall_watch.hpp"

namespace weiqian::core {

SeatSet StallWatch::slow(SeatSet seats) const {
  if (!table_.policy.ranked || table_.game().takes_skill() || !table_.play.started()) return {};
  const std::optional<Duration> left = clock_.left();
  // A table that is held up gets a fresh clock when it goes on.
  if (!left || 2 * *left >= clock_.time_to_move() || gate_.held_up()) return {};
  return (seats & table_.play.match().awaited().seats) - table_.seats.automatic() - counted();
}

SeatSet StallWatch::hand_to_auto(SeatSet seats) {
  const SeatSet newly_slow = slow(seats);
  counted_ = counted() | newly_slow;
  counted_until_ = deadline();
  return newly_slow;
}

}  // namespace weiqian::core
