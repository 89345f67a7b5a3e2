#pragma once

// Which table follows each finished game, and to whom it is offered.

#include "server/core/storage/records/cluster.hpp"
#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

std::optional<core::TableLocation> claim_rematch(Database& database, const LocalNode& self,
                                                 const core::TableId& finished, const core::TableId& table);
/// Makes the rematches match the headers, in the caller's transaction.
void write_rematches(Database& database, const Writes& writes);
/// Those of other nodes that somebody can take up.
std::vector<core::RematchOffer> read_offers(Database& database, const LocalNode& self);

}  // namespace weiqian::store::cluster
