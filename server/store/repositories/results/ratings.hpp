#pragma once

#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// Ratings are stored as whole billionths, so that a cursor can name one exactly.
inline constexpr double rating_scale = 1e9;

/// The lower end of the 95% Wilson score interval for the chance of a win.
double wilson_lower_bound(std::int64_t wins, std::int64_t games);

/// Brings the leaderboard up to date for a batch of players' ids, whose rows the transaction has locked.
/// It lists accounts that are not banned and have ten ranked games that were played to the end, or played out.
void rate_players(Database& database, const Batch& players);

}  // namespace weiqian::store
