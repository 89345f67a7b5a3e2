#pragma once

#include "server/store/cluster/fencing_token.hpp"
#include "server/store/cluster/leases.hpp"
#include "server/store/cluster/remote_tables.hpp"
#include "server/store/cluster/table_opener.hpp"
#include "server/store/sql_store.hpp"

namespace weiqian::store {

/// A member of a cluster: everything is in PostgreSQL, and each write is fenced.
class ClusteredStore final : public SqlStore, public core::ClusterStore {
 public:
  ClusteredStore(std::unique_ptr<Database> postgres, LocalNode& self, const LogSink& log)
      : SqlStore(std::move(postgres), log, self.id), self_(self), faults_(log), remote_(database(), self, log) {}

  core::Stores stores() override { return {*this, *this, *this, this, this, &remote_, &tournaments(), &opener_}; }
  std::vector<core::StoredTable> reopen_tables() override { return {}; }
  std::vector<std::optional<core::SignIn>> sign_in(const std::vector<core::TokenHash>& tokens,
                                                   core::Instant now) override;
  void write_erasure(const core::PlayerId& player) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;
  core::FoundTable find_table(const core::TableId& table) override;

  core::SyncReply sync(const core::SyncRequest& request) override;
  std::optional<core::TableLocation> find_code(const std::string& code) override;
  std::optional<core::TableLocation> find_seat(const core::PlayerId& player) override;
  std::optional<core::StoredRules> find_rules(const core::TableId& table) override;
  core::Cooldown cooldown_of(const core::PlayerId& player) override;
  core::Claim claim_seat(const core::PlayerId& player, const core::TableId& table,
                         const std::optional<std::string>& new_code) override;
  void release_claim(const core::PlayerId& player, const core::TableId& table) override;
  std::optional<core::TableLocation> claim_rematch(const core::TableId& finished, const core::TableId& table) override;
  std::vector<core::TableLocation> hand_over() override;

 private:
  core::WriteOutcome commit(const Writes& writes, Route route, core::Instant now) override;
  bool watch_other_nodes(const cluster::Renewal& renewal, core::SyncReply& reply);
  bool run_queues(const core::SyncRequest& request, core::SyncReply& reply);
  std::vector<core::StoredTable> read_assigned();
  void read_people(std::vector<core::StoredTable>& tables);
  void for_the_cluster(const char* what, const std::function<void()>& duty);

  LocalNode& self_;
  ThrottledLog faults_;
  cluster::SqlRemoteTables remote_;
  cluster::SqlTableOpener opener_{database(), self_, remote_};
  cluster::FencingToken token_{database(), self_};
  std::vector<core::TableId> listed_;  // By the last sync.
};

}  // namespace weiqian::store
