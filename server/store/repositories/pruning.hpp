#pragma once

#include <stop_token>

#include "server/core/storage/records.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// These two work in short transactions, so that a live server is never kept waiting, and return how many rows went.
std::int64_t prune_old_replays(Database& database, core::Instant ended_before, const std::stop_token& stop);
std::int64_t prune_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated, const std::stop_token& stop);

/// How many they would delete.
std::int64_t count_old_replays(Database& database, core::Instant ended_before);
std::int64_t count_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated);

}  // namespace weiqian::store
