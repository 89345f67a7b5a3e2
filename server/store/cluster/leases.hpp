#pragma once

// Who is alive, and who holds which tables.

#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

/// A node that has stopped renewing. Times are on the database's clock.
struct OverdueNode {
  NodeId id = no_node;
  std::string url;
  core::Instant lease_until{};
  bool dead = false;  // Its tables may be taken.
};

struct Renewal {
  core::Instant member_since{};
  std::vector<OverdueNode> overdue;
  bool url_is_shared = false;
  /// These two spare most syncs their other questions.
  bool anybody_waits = false;
  bool has_assignments = false;
};

/// The first renewal also ends the lease of any earlier process at the same URL.
Renewal renew_lease(Database& database, LocalNode& self, std::size_t load);
/// Shares out a dead node's tables and drops its tickets. Returns false if it has revived, or another node is doing so.
bool take_over(Database& database, const LocalNode& self, const OverdueNode& dead, const LogSink& log);
std::vector<core::TableLocation> hand_over(Database& database, LocalNode& self, const LogSink& log);

}  // namespace weiqian::store::cluster
