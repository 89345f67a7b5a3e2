#pragma once

#include <stop_token>
#include <vector>

#include "server/core/storage/records/ids.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// These work in short transactions, so that a live server is never kept waiting, and return how many rows went.
std::int64_t prune_old_replays(Database& database, core::Instant ended_before, const std::stop_token& stop);
std::int64_t prune_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated, const std::stop_token& stop);
std::int64_t prune_old_audit_entries(Database& database, core::Instant before, const std::stop_token& stop);

/// How many they would delete.
std::int64_t count_old_replays(Database& database, core::Instant ended_before);
std::int64_t count_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated);
std::int64_t count_old_audit_entries(Database& database, core::Instant before);

}  // namespace weiqian::store
