#pragma once

#include <stop_token>

#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// These return how many went. Totals, the leaderboard and the result log stay as they are.
std::int64_t prune_replays(Admin& admin, core::Instant ended_before, const std::stop_token& stop = {});
/// Guests last seen before then who are not connected, and hold no seat, no ban and no ranked result.
std::int64_t prune_guests(Admin& admin, core::Instant seen_before, const std::stop_token& stop = {});
/// But for those of revoked keys.
std::int64_t prune_audit(Admin& admin, core::Instant before, const std::stop_token& stop = {});

/// How many would go.
std::int64_t prunable_replays(Admin& admin, core::Instant ended_before);
std::int64_t prunable_guests(Admin& admin, core::Instant seen_before);
std::int64_t prunable_audit(Admin& admin, core::Instant before);

}  // namespace weiqian::store
