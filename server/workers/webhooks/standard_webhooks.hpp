#pragma once

// The form that standardwebhooks.com gives to a webhook.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/core/storage/records/results.hpp"
#include "server/core/storage/tournament_store.hpp"

namespace weiqian::workers {

/// The key in `whsec_` and base64. Nothing if it is not in that form.
std::optional<std::string> decode_webhook_secret(std::string_view secret);

std::string game_finished_body(const core::GameResult& result);
std::string tournament_finished_body(core::TournamentStore& store, const core::TournamentId& id);
/// Each try is signed afresh, since a receiver refuses an old timestamp.
std::vector<std::string> webhook_headers(std::string_view key, std::string_view id, core::Instant now,
                                         std::string_view body);

/// How long after its latest failure a webhook is tried again. Nothing once it has been tried for three days.
std::optional<Duration> webhook_retry_delay(int failures);

}  // namespace weiqian::workers
