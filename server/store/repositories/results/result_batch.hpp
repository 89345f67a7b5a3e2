#pragma once

#include "server/core/storage/records/tables.hpp"

namespace weiqian::store {

/// The part of a table's write that is kept for good.
struct ResultBatch {
  struct Replay {
    core::Epoch epoch = 0;
    core::Instant ended_at{};
    std::string rules_hash;
    std::string header;
    std::string moves;
    /// Those whose results went in earlier batches. Only the spool needs them, to name everybody in a replay.
    std::vector<std::pair<core::PlayerId, std::string>> leavers;
  };

  core::TableId table;
  std::vector<core::SeatResult> results;
  std::optional<Replay> replay;
  std::optional<core::GameResult> game_result;
};

/// One for each write that has a result of either kind or is an archive.
std::vector<ResultBatch> result_batches(const std::vector<const core::TableWrite*>& writes, core::Instant now);

std::string pack_batch(ResultBatch batch);
/// Throws BadData for anything that pack_batch() could not have made, in this release or an earlier one.
ResultBatch unpack_batch(std::string_view bytes);

}  // namespace weiqian::store
