#pragma once

#include <algorithm>
#include <atomic>
#include <string>

#include "server/store/cluster/recent_endings.hpp"
#include "server/store/options.hpp"
#include "server/store/repositories/tables/move_log.hpp"

namespace weiqian::store {

/// This process's standing in the cluster, shared by its lanes. A restarted node is a new member with the old URL.
struct LocalNode {
  const NodeId id;
  const std::string url;
  const Duration lease;
  const GiveUp give_up = [](const std::string& /*cause*/) {};
  std::atomic<bool> joined = false;
  std::atomic<bool> left = false;
  std::atomic<std::int64_t> tokens_taken = 0;
  RecentEndings endings;

  /// See core::SyncReply. It spans several renewals.
  Duration short_lease() const { return std::min(lease, std::max<Duration>(lease / 5, std::chrono::seconds(1))); }
};

/// The application_name of a member's connections.
inline std::string session_name(NodeId node) { return "weiqian " + std::to_string(node); }

}  // namespace weiqian::store
