#pragma once

// The one queue that all nodes share.

#include "server/core/storage/records/cluster.hpp"
#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

/// By game, longest-waiting first.
using Queues = std::map<std::string, std::vector<core::Ticket>>;

/// Makes this node's stored tickets those of the request, and returns the tickets of all live nodes.
Queues settle_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request);
/// Plans one game's queue and carries the plan out, unless another node is doing so. Returns how many tickets went.
std::size_t run_queue(Database& database, const LocalNode& self, const std::vector<core::Ticket>& tickets,
                      const core::SyncRequest& request);
/// Fills in `seated` and `unmatched`.
void report_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request,
                    core::SyncReply& reply);

}  // namespace weiqian::store::cluster
