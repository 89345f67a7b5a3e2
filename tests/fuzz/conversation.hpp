#pragma once

#include <string_view>

#include "server/core/storage/records/tables.hpp"
#include "server/core/storage/tournament_store.hpp"

namespace weiqian::fuzz {

/// What a conversation left in the store.
struct Remains {
  std::vector<core::StoredTable> live;
  std::vector<core::ArchivedGame> archive;
  std::multimap<core::TableId, core::SeatResult> results;
  std::map<core::TableId, core::GameResult> logged;
  std::vector<core::StoredTournament> tournaments;
};

/// Plays a script against the real core, whose invariants are checked at every step, and then restarts the core. A line
/// is a letter, a digit and perhaps a message:
///
///   m0 MESSAGE   guest 0 (of 0 to 3) sends it
///   h0 CALL      a site calls the HTTP API, as in `GET /games`; the digit is a Site::Manner
///   r0           guest 0 connects again and says hello
///   n0           guest 0 connects again and says nothing
///   d0           guest 0's connection drops
///   w3           2^3 quarters of a second pass
///   s0, f0       lane 0 sticks, or fails; or stops doing so
///   c0           the server crashes and restarts
///
/// $TABLE, $CODE, $TOKEN, $PLAYER, $ROWS, $TOURNAMENT and its code $ENTRY are filled in.
Remains converse(std::string_view script);

/// Starts the core on one stored table, and lets a little time pass.
void restart_with(const core::StoredTable& table);
/// The same for a tournament, whose pages are then read and whose next round is asked for.
void restart_with(const core::StoredTournament& tournament);
/// Asks the core for a stored game's replay and its last snapshot.
void look_up(const core::ArchivedGame& game);

}  // namespace weiqian::fuzz
