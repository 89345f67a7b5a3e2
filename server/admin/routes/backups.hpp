#pragma once

#include "protocol/json.hpp"
#include "server/core/storage/records/backups.hpp"

namespace weiqian::admin {

/// A `BackupStatus`. `interval` is zero if the server takes none by itself.
Json backup_status_json(const core::BackupStatus& status, Duration interval, core::Instant now);

}  // namespace weiqian::admin
