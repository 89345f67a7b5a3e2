#include "server/workers/webhooks/standard_webhooks.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <array>

#include "protocol/json/values.hpp"
#include "server/core/queries/result_json.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::workers {
namespace {

constexpr int base64 = sodium_base64_VARIANT_ORIGINAL;

std::string sign_webhook(std::string_view key, std::string_view content) {
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> digest{};
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(key.data()), key.size());
  crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(content.data()), content.size());
  crypto_auth_hmacsha256_final(&state, digest.data());
  std::string text(sodium_base64_encoded_len(digest.size(), base64), '\0');
  return sodium_bin2base64(text.data(), text.size(), digest.data(), digest.size(), base64);
}

}  // namespace

std::optional<std::string> decode_webhook_secret(std::string_view secret) {
  constexpr std::string_view prefix = "whsec_";
  if (!secret.starts_with(prefix)) return std::nullopt;
  secret.remove_prefix(prefix.size());
  std::string key(secret.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(key.data()), key.size(), secret.data(), secret.size(), " ",
                        &size, nullptr, base64) != 0) {
    return std::nullopt;
  }
  return key.substr(0, size);
}

std::string game_finished_body(const core::GameResult& result) {
  return Json{
      {"type", "game.finished"}, {"timestamp", core::format_time(result.ended_at)}, {"data", core::result_json(result)}}
      .dump();
}

std::string tournament_finished_body(core::TournamentStore& store, const core::TournamentId& id) {
  const core::TournamentView view(core::read_tournament(store.find_tournament(id).value()));
  const Json data{{"tournament", id},
                  {"name", view.tournament.settings.name},
                  {"status", name_of(view.tournament.status)},
                  {"standings", core::standings_json(view, view.standings, store, true)}};
  const std::string ended_at = core::format_time(view.tournament.ended_at.value());
  return Json{{"type", "tournament.finished"}, {"timestamp", ended_at}, {"data", data}}.dump();
}

std::vector<std::string> webhook_headers(std::string_view key, std::string_view id, core::Instant now,
                                         std::string_view body) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(now.time_since_epoch()).count();
  return {"content-type: application/json", fmt::format("webhook-id: {}", id),
          fmt::format("webhook-timestamp: {}", seconds),
          "webhook-signature: v1," + sign_webhook(key, fmt::format("{}.{}.{}", id, seconds, body))};
}

std::optional<Duration> webhook_retry_delay(int failures) {
  constexpr int doublings = 12;  // From a second to about an hour.
  constexpr int hourly_retries = 72;
  if (failures > doublings + hourly_retries) return std::nullopt;
  if (failures > doublings) return std::chrono::hours(1);
  return std::chrono::seconds(1U << static_cast<unsigned>(failures - 1));
}

}  // namespace weiqian::workers
