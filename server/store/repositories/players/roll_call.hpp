#pragma once

// Only the servers know who is connected, and a sign-in is too frequent to be written down. So `prune` asks them.

#include "server/store/repositories/control_events.hpp"

namespace weiqian::store {

/// Has each running server mark its guests as seen at `at`, and sign out those that are gone. Returns whether so many
/// servers have done so within `patience`.
bool call_roll(Database& database, std::size_t servers, core::Instant at, Duration patience);
/// A server's answer. Returns those of its guests who are gone.
std::vector<core::PlayerId> report_present(Database& database, NodeId node, const std::vector<core::PlayerId>& guests,
                                           core::Instant called_at);

}  // namespace weiqian::store
