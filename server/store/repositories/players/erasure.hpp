#pragma once

// A player may have tens of thousands of games. So deleting them removes their row at once, which every reader goes by,
// and notes them in `erasures`; the rest follows in slices.

#include "server/store/sql/database.hpp"

namespace weiqian::store {

inline constexpr std::int64_t rows_per_erasure = 50;

/// In the caller's transaction, deletes these players, and erases the first slice of what is theirs.
void erase_players(Database& database, const Batch& ids);

/// Erases one more slice, in a transaction of its own: tokens, results, and the replays of games that nobody else has a
/// result in. False if nothing was waiting.
bool continue_erasing(Database& database);

}  // namespace weiqian::store
