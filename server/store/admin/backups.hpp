#pragma once

// A backup holds the installation as of one moment, and has its name only once it has passed a check. The server may
// be running.

#include <filesystem>
#include <stop_token>

#include "server/core/storage/records/backups.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// To a file that does not exist yet.
core::Backup back_up_to_file(Admin& admin, const std::filesystem::path& file);
/// Then deletes those that are surplus to `keep`.
core::Backup back_up_to_folder(Admin& admin, const std::filesystem::path& folder, std::size_t keep,
                               const std::stop_token& stop = {});

/// For what one of those two has thrown.
core::BackupFailure backup_failure(const std::exception& error);

/// Stores the outcome for every node to see. It is audited too, unless it was scheduled and so has no actor.
void note_backup(Admin& admin, const core::Backup& backup);
void note_backup_failure(Admin& admin, const core::BackupFailure& failure);

}  // namespace weiqian::store
