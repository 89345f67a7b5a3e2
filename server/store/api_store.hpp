#pragma once

#include "server/core/storage/api_stores.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

class SqlApiStore : public core::ApiStore {
 public:
  explicit SqlApiStore(Database& database) : database_(database) {}

  std::optional<core::ApiKey> find_key(const core::TokenHash& hash) override;
  std::optional<core::Receipt> find_receipt(const std::string& key) override;
  void keep_receipt(const core::Receipt& receipt, core::Instant now) override;
  std::optional<core::Profile> find_player(const core::PlayerRef& player) override;
  std::optional<core::FeedPage> feed(const core::FeedQuery& query) override;
  void audit(const std::vector<core::AuditEntry>& entries) override;

 protected:
  /// Where live tables are written, and so receipts too.
  virtual Database& live_database() = 0;

 private:
  Database& database_;
};

}  // namespace weiqian::store
