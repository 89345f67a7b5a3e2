#pragma once

#include "protocol/refusal.hpp"
#include "server/store/admin/admin.hpp"
#include "server/store/repositories/webhooks.hpp"

namespace weiqian::store {

inline constexpr Reason no_such_webhook{ErrorCode::unknown_type, "no_such_webhook"};

/// Starts the retries of one that has failed afresh, or of all. Returns how many.
std::size_t resend_webhooks(Admin& admin, const std::optional<std::string>& id, core::Instant now);

}  // namespace weiqian::store
