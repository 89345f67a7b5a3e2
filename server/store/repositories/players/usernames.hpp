#pragma once

// Keeps anybody from taking a username that looks like another's.

#include "server/core/storage/records/players.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// In the caller's transaction, gives the account its username and password.
core::Registration claim_username(Database& database, const core::Account& account);

/// Works out the skeletons of usernames that were stored without, as by release 1.0.0, or under an older Unicode.
void update_skeletons(Database& database);

}  // namespace weiqian::store
