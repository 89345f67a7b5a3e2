#pragma once

#include "server/store/repositories/tables/move_log.hpp"

namespace weiqian::store {

inline bool ends_table(const core::TableWrite& write) {
  return write.kind == core::TableWrite::Kind::archive || write.kind == core::TableWrite::Kind::discard;
}

/// Stores the headers of tables that stay live, and the rules of all.
void write_headers(Database& database, NodeId node, const Writes& writes, core::Instant now);
/// Applies all of the writes but their results and archives.
void write_live_tables(Database& database, NodeId node, MoveLog& moves, const Writes& writes, core::Instant now);

/// `source` is the rest of a query, from its FROM clause on, over `live_tables`. The oldest comes first.
/// Epochs and moves are as the rows have them, which is behind the move log until that is folded.
std::vector<core::StoredTable> read_live_tables(Database& database, const std::string& source, const Row& parameters);

}  // namespace weiqian::store
