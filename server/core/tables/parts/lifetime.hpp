#pragma once

#include "server/core/runtime/context.hpp"
#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// How long a table stays in memory when nothing happens at it.
class Lifetime {
 public:
  enum class Fate : std::uint8_t {
    stay,
    retire,  // It is over and stored.
    expire,
    mark_idle,  // Nobody is at a game that can wait. Store since when, so that a restart knows.
    sleep,      // That is stored, so it may leave memory.
  };

  struct Circumstances {
    bool all_saved = true;
    bool held_up = false;
    bool attended = false;  // Its player is signed in here, or somebody watches.
  };

  /// `on_due` should call review().
  Lifetime(Context& context, const TableState& table, std::function<void()> on_due);

  /// The table has opened, or come back from the store.
  void begin();
  /// Something has happened at the table.
  void renew();
  /// For a table that is over, and that nobody wants.
  void cut_short() { timer_.arm_in(Duration::zero()); }
  void stop() { timer_.cancel(); }

  /// Says what is to become of the table now, and sets the time of the next review.
  Fate review(Circumstances now);
  Instant active_at() const { return context_.timeline.wall_of(active_at_); }

 private:
  Duration between_reviews() const;

  Context& context_;
  const TableState& table_;
  Instant active_at_;  // In steady time, so that setting the clock ends no game.
  Timer timer_;
};

}  // namespace weiqian::core
