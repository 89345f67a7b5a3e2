#pragma once

// The table `outbox` keeps result batches that are not in their place yet. A spool's has all of them, on their way to
// PostgreSQL. The main database's has those that it refused.

#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

/// In the caller's transaction. Returns how many bytes they take.
std::size_t add_to_outbox(Database& database, std::vector<ResultBatch> batches);
/// With the names that its players had when it ended.
std::optional<core::ArchivedGame> find_in_outbox(Database& database, const core::TableId& table);
std::vector<core::PlayerId> players_in_outbox(Database& database);

}  // namespace weiqian::store
