#pragma once

#include "server/core/storage/api_stores.hpp"
#include "server/store/cluster/local_node.hpp"

namespace weiqian::store::cluster {

class SqlRemoteTables final : public core::RemoteTables {
 public:
  SqlRemoteTables(Database& database, const LocalNode& self, LogSink log)
      : database_(database), self_(self), log_(std::move(log)) {}

  std::vector<core::Obstacle> claim_seats(const std::vector<core::PlayerId>& players,
                                          const core::TableId& table) override;
  void release_claims(const core::TableId& table) override;
  void order_end(const std::vector<core::TableId>& tables) override;
  std::vector<core::StoredTable> peek(const std::vector<core::TableId>& tables) override;

 private:
  Database& database_;
  const LocalNode& self_;
  LogSink log_;
};

/// Tells the other nodes whom new tables have kept seats for, when the caller's transaction commits.
void summon_players(Database& database, const LocalNode& self, const Writes& writes);

}  // namespace weiqian::store::cluster
