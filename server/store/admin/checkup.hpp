#pragma once

// What `doctor` asks of the database. None of it changes anything.

#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// Throws if the SQLite database or the spool is damaged, or the database takes no writes.
void check_database(Admin& admin);
bool survives_power_cuts(Database& postgres);
/// Of the last game and the last backup; the epoch if there is neither.
core::Instant latest_stored_time(Database& database);

}  // namespace weiqian::store
