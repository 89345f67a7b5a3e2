#pragma once

#include <functional>

#include "server/core/storage/api_stores.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

class SqlApiStore : public core::ApiStore {
 public:
  SqlApiStore(Database& database, SqlPlayerStore& players) : database_(database), players_(players) {}

  std::optional<core::ApiKey> find_key(const core::TokenHash& hash) override;
  std::optional<core::Receipt> find_receipt(const std::string& key) override;
  void keep_receipt(const core::Receipt& receipt, core::Instant now) override;
  std::optional<core::Profile> find_player(const core::PlayerRef& player) override;
  std::optional<core::FeedPage> feed(const core::FeedQuery& query) override;
  void sign_player_out(const core::AuditEntry& entry) override;
  void erase_player(const core::AuditEntry& entry) override;
  void rename_entrant(const core::AuditEntry& entry, const core::TournamentId& tournament,
                      const std::string& name) override;
  void audit(const std::vector<core::AuditEntry>& entries) override;

 protected:
  /// Where live tables are written, and so receipts too.
  virtual Database& live_database() = 0;

 private:
  void change_player(const core::AuditEntry& entry, const std::function<void()>& change);

  Database& database_;
  SqlPlayerStore& players_;
};

}  // namespace weiqian::store
