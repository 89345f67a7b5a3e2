#pragma once

#include "server/core/storage/records/backups.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

core::BackupStatus read_backup_status(Database& database);
/// These two work in the caller's transaction.
void record_backup(Database& database, const core::Backup& backup);
void record_backup_failure(Database& database, const core::BackupFailure& failure);

}  // namespace weiqian::store
