#include "server/store/api_store.hpp"

#include "protocol/names.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/api_keys.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/receipts.hpp"
#include "server/store/repositories/results/result_feed.hpp"

namespace weiqian::store {

std::optional<core::ApiKey> SqlApiStore::find_key(const core::TokenHash& hash) { return find_api_key(database_, hash); }

std::optional<core::Receipt> SqlApiStore::find_receipt(const std::string& key) {
  return read_receipt(live_database(), key);
}

void SqlApiStore::keep_receipt(const core::Receipt& receipt, core::Instant now) {
  Transaction transaction(live_database());
  write_receipts(live_database(), {&receipt}, now);
  transaction.commit();
}

std::optional<core::Profile> SqlApiStore::find_player(const core::PlayerRef& player) {
  constexpr std::array columns{"id", "username_key", "external_id"};
  const std::string key = player.kind == core::PlayerRef::Kind::username ? username_key(player.text) : player.text;
  const std::string column = columns.at(static_cast<std::size_t>(player.kind));
  const auto found =
      find_players(database_, Batch("id text", {{key}}), "JOIN players p ON p." + column + " = batch.id");
  return found.empty() ? std::nullopt : std::optional(found.begin()->second.profile);
}

std::optional<core::FeedPage> SqlApiStore::feed(const core::FeedQuery& query) { return read_feed(database_, query); }

void SqlApiStore::audit(const std::vector<core::AuditEntry>& entries) {
  Transaction transaction(database_);
  write_audit(database_, entries);
  transaction.commit();
}

}  // namespace weiqian::store
