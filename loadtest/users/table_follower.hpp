#pragma once

#include "loadtest/users/run_context.hpp"

namespace weiqian::load {

enum class Disruption : std::uint8_t { none, quit, idle, drop };

/// How far one player has followed one table, and what it means to do there. It outlives a connection.
struct TableFollower {
  /// Draws its disruption, by the scenario's shares.
  TableFollower(std::string table_id, RunContext& context);

  /// A `resume` or a `watch`, from where it has got to.
  std::string request(std::string_view type) const;
  void take_snapshot(const Json& snapshot, Seat own);
  /// Returns the move that the event tells of, if any. Throws if the event is not this table's next.
  std::optional<GameDriver::Move> take_event(std::string_view type, std::string_view event, Seat own);
  Disruption due_disruption() const { return started && seq >= disruption_seq ? disruption : Disruption::none; }

  std::string id;
  std::unique_ptr<GameDriver> driver;
  std::optional<std::int64_t> epoch;  // Known from the first snapshot.
  std::int64_t seq = 0;
  std::int64_t live_from = 0;  // Events before this one are old, and call for no move.
  bool started = false;
  Disruption disruption = Disruption::none;
  std::int64_t disruption_seq = 0;
};

}  // namespace weiqian::load
