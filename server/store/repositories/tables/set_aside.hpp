#pragma once

// Tables that no server could play. They seat nobody, and their records are kept.

#include "server/store/repositories/tables/move_log.hpp"

namespace weiqian::store {

/// Moves a live table there if the node holds it at that epoch, and says whether it did. The caller's transaction holds
/// the node's lock, and the table's moves have been folded.
bool set_table_aside(Database& database, NodeId node, const core::TableId& table, core::Epoch epoch,
                     const std::string& cause);

/// Makes them live again, with no node, since an upgrade or a repair may have made them readable. It passes over those
/// that the operator has ended, and those with a player who sits at another table. In the caller's transaction.
void retry_set_aside_tables(Database& database);

/// Of those that the operator has not ended.
std::size_t count_set_aside_tables(Database& database);

}  // namespace weiqian::store
