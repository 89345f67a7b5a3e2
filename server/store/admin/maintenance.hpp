#pragma once

#include <filesystem>

#include "server/store/admin/admin.hpp"

namespace weiqian::store {

struct Restored {
  /// These two are marked, and end with no result as soon as a server has them.
  std::int64_t ranked_games = 0;
  std::int64_t orphaned_tables = 0;  // Others in the spool, with a player whom the database does not have.
  std::int64_t orphaned_results = 0;
  std::int64_t tournaments = 0;               // Called off, since they were being played.
  std::optional<std::filesystem::path> kept;  // What was there before.
};

struct Imported {
  std::int64_t players = 0;
  std::int64_t results = 0;
  std::int64_t replays = 0;
  std::int64_t live_tables = 0;
  std::filesystem::path kept;  // The SQLite file, under its new name.
};

/// These two return how many went. Totals, the leaderboard and the result log stay as they are.
std::int64_t prune_replays(Admin& admin, core::Instant ended_before);
/// Guests last seen before then who hold no seat, no ban and no ranked result.
std::int64_t prune_guests(Admin& admin, core::Instant seen_before);

/// Copies the SQLite installation in the data directory, whose server must be stopped, into the PostgreSQL database,
/// which must have no players yet. All or nothing; the SQLite file is then renamed, so that nothing uses it by mistake.
Imported import_sqlite(Admin& admin);
/// Copies a SQLite installation, as of one moment, to a file that does not exist yet. The server may be running.
void back_up(Admin& admin, const std::filesystem::path& file);
/// Makes a restored database fit to serve, with every server stopped. For SQLite it first puts `backup` in place, if
/// there is one.
Restored restore(Admin& admin, const std::optional<std::filesystem::path>& backup);

}  // namespace weiqian::store
