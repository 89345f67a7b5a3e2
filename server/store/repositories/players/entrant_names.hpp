#pragma once

// The names that a tournament goes on showing for those who are no longer in it, and so free to take another.
// Whatever writes does so in the caller's transaction, which holds the players' rows.

#include <map>

#include "server/core/storage/records/ids.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// `leavers` has the columns `player` and `tournament`.
void keep_entrant_names(Database& database, const Batch& leavers);
/// For those who have entered again.
void drop_entrant_names(Database& database, const core::TournamentId& tournament, const Batch& players);
std::map<core::PlayerId, std::string> read_entrant_names(Database& database, const core::TournamentId& tournament,
                                                         const Batch& players);
/// For staff who are about to rename a player: wherever the player's present name is kept, and in `tournament`.
void correct_entrant_names(Database& database, const core::PlayerId& player, const std::string& name,
                           const core::TournamentId& tournament);

}  // namespace weiqian::store
