#pragma once

#include "server/core/runtime/context.hpp"
#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// How long people have been away from a table whose seating is open. After the idle timeout they count as absent.
class Absences {
 public:
  /// `pass_hosting` is called when the host is absent, with the seat of somebody who is there.
  Absences(Context& context, const TableState& table, std::function<void(Seat)> pass_hosting);

  /// Call it whenever the seats have changed.
  void update();
  void stop() { timer_.cancel(); }

  /// The seat that a newcomer may have: that of whoever has been absent longest.
  std::optional<Seat> yielding() const;

 private:
  struct Away {
    PlayerId player;
    Instant absent_from{};
  };

  std::optional<Seat> first_present() const;

  Context& context_;
  const TableState& table_;
  std::vector<Away> away_;  // Longest first.
  Timer timer_;
};

}  // namespace weiqian::core
