#include "server/store/api_store.hpp"

#include "protocol/names/names.hpp"
#include "server/store/repositories/admin/audit_log.hpp"
#include "server/store/repositories/api_keys.hpp"
#include "server/store/repositories/players/entrant_names.hpp"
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

void SqlApiStore::change_player(const core::AuditEntry& entry, const std::function<void()>& change) {
  Transaction transaction(database_);
  if (!lock_player(database_, entry.action.target)) return;
  change();
  write_audit(database_, {entry});
  transaction.commit();
}

void SqlApiStore::sign_player_out(const core::AuditEntry& entry) {
  change_player(entry, [&] { sign_out(database_, entry.action.target, {}, entry.at); });
}

void SqlApiStore::erase_player(const core::AuditEntry& entry) {
  change_player(entry, [&] { players_.write_erasure(entry.action.target); });
}

void SqlApiStore::rename_entrant(const core::AuditEntry& entry, const core::TournamentId& tournament,
                                 const std::string& name) {
  change_player(entry, [&] {
    correct_entrant_names(database_, entry.action.target, name, tournament);
    players_.write_name(entry.action.target, name, entry.at);
  });
}

void SqlApiStore::audit(const std::vector<core::AuditEntry>& entries) {
  Transaction transaction(database_);
  write_audit(database_, entries);
  transaction.commit();
}

}  // namespace weiqian::store
