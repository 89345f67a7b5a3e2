#pragma once

#include "server/core/storage/api_stores.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// Entries of the result log, with their standings. `selection` follows `FROM game_results`.
std::vector<core::LoggedResult> read_results(Database& database, const std::string& selection, const Row& parameters);
/// See core::ApiStore::feed().
std::optional<core::FeedPage> read_feed(Database& database, const core::FeedQuery& query);

}  // namespace weiqian::store
