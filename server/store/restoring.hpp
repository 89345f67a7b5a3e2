#pragma once

// Going back to a backup, and noticing that somebody has.

#include <filesystem>

#include "server/store/admin/maintenance.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

enum class Meeting : std::uint8_t { first, again };

/// For an installation that has had a database. Throws if this one is empty, since a dump cannot be loaded over a
/// schema.
void check_not_empty(Database& postgres, std::string_view host);
/// Throws if the database is older than the spool, whose results it would drop. A running server that meets a promoted
/// standby again only logs what that lacks, since it has nothing better to go back to.
void check_spool_against(Database& postgres, std::string_view host, Database& spool, Meeting meeting,
                         const LogSink& log);
/// Remembers how far the database has got, for that check.
void note_progress_of(Database& postgres, Database& spool);

/// Marks each ranked game for ending with no result, since its cards or its secret may have been seen since the backup
/// was made. Returns how many.
std::int64_t end_ranked_games(Database& database);
/// Lets the spool go on beside an older database. It first copies the spool to `copy`.
void reconcile_spool(Database& spool, Database& postgres, const std::filesystem::path& copy, Restored& report);
/// Makes a copy of `backup` the database of a locked data directory. The one that was there is kept under a new name.
Restored install_backup(const std::filesystem::path& backup, const std::filesystem::path& data_directory);

}  // namespace weiqian::store
