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
  /// The backup's keys that had been revoked since, and stay so. Nothing if no replaced database could tell.
  std::optional<std::vector<std::string>> revoked_keys;
};

struct Imported {
  std::int64_t players = 0;
  std::int64_t results = 0;
  std::int64_t replays = 0;
  std::int64_t live_tables = 0;
  std::filesystem::path kept;  // The SQLite file, under its new name.
};

/// Copies the SQLite installation in the data directory, whose server must be stopped, into the PostgreSQL database,
/// which must have no players yet. All or nothing; the SQLite file is then renamed, so that nothing uses it by mistake.
Imported import_sqlite(Admin& admin);
/// Goes back to `backup`, with every server stopped. PostgreSQL's database must be empty for that; with no `backup`,
/// this makes one that pg_restore has filled fit to serve.
Restored restore(Admin& admin, const std::optional<std::filesystem::path>& backup);

}  // namespace weiqian::store
