#pragma once

// The stored form of a tournament. It holds no player's name. Released records must read for ever: add fields, or raise
// the format.

#include "server/core/tournaments/state/tournament.hpp"

namespace weiqian::core {

StoredTournament write_tournament(const Tournament& tournament);
/// Throws an `unavailable` Refusal if the record is damaged, or needs a newer release.
Tournament read_tournament(const StoredTournament& stored);

}  // namespace weiqian::core
