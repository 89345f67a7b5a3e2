#pragma once

#include <span>

#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

inline constexpr std::string_view result_columns =
    "table_id text, seat bigint, player text, game text, mode text, ranked bigint, seats bigint, reason text, "
    "score bigint, rank bigint, won bigint, played_to_end bigint, ended_at bigint";
inline constexpr std::string_view replay_columns =
    "id text, epoch bigint, ended_at bigint, rules_hash text, header bytea, moves bytea";
inline constexpr std::string_view game_result_columns =
    "table_id text, game text, mode text, ranked bigint, ended_at bigint, reason text, metadata text, "
    "tournament text, round bigint, finish_order text";
inline constexpr std::string_view standing_columns =
    "table_id text, seat bigint, player text, bot_name text, score bigint, rank bigint, won bigint, leave_reason text";

/// Stores results, log entries and replays in the caller's transaction. Totals, ratings and cooldowns follow only from
/// results that are new, so storing a batch twice counts once. Nothing is kept for a player who has been deleted,
/// and those players are returned.
std::vector<core::PlayerId> store_results(Database& database, std::span<const ResultBatch> batches);

}  // namespace weiqian::store
