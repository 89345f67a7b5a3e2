#pragma once

#include "server/core/storage/paging.hpp"
#include "server/core/storage/stores.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

class SqlQueryStore : public core::QueryStore {
 public:
  explicit SqlQueryStore(Database& database) : database_(database) {}

  std::optional<core::Totals> totals(const core::PlayerId& player, const std::string& game) override;
  std::optional<core::Page<core::LeaderboardEntry>> leaderboard(const std::string& game,
                                                                const core::PageRequest& request) override;
  std::optional<core::Page<core::HistoryEntry>> history(const core::PlayerId& player,
                                                        const std::optional<std::string>& game,
                                                        const core::PageRequest& request) override;
  std::vector<core::LoggedResult> results(std::int64_t after, int limit) override;

 private:
  Database& database_;
};

core::FoundTable find_replay(Database& database, const core::TableId& table);

}  // namespace weiqian::store
