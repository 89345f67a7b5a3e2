#pragma once

#include "server/core/storage/tournament_store.hpp"
#include "server/store/cluster/remote_tables.hpp"

namespace weiqian::store::cluster {

class SqlTableOpener final : public core::TableOpener {
 public:
  SqlTableOpener(Database& database, const LocalNode& self, core::RemoteTables& remote)
      : database_(database), self_(self), remote_(remote) {}

  std::vector<core::TableId> open_tables(const std::vector<Order>& orders, bool patient) override;

 private:
  Database& database_;
  const LocalNode& self_;
  core::RemoteTables& remote_;
};

}  // namespace weiqian::store::cluster
