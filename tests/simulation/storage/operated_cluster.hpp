#pragma once

#include "tests/simulation/storage/cluster_store.hpp"
#include "tests/simulation/storage/upkeep.hpp"

namespace weiqian::simulation {

/// A cluster's store with the operator's commands. It restates what prune_guests() and restore() do in SQL.
class OperatedCluster final : public MemoryCluster, public Upkeep {
 public:
  using MemoryCluster::MemoryCluster;

  void add_guests(const std::vector<core::Guest>& guests, Instant now) override;
  std::vector<core::PlayerId> answer_roll_call(const std::vector<core::PlayerId>& guests, Instant called_at) override;

  bool has_answered(int process, Instant roll_call) const override { return answers_.contains({process, roll_call}); }
  std::vector<core::PlayerId> prune_guests(Instant seen_before) override;
  void back_up() override { dump_ = std::make_unique<MemoryCluster>(static_cast<const MemoryCluster&>(*this)); }
  bool has_backup() const override { return dump_ != nullptr; }
  void restore() override;

 private:
  bool is_unused_guest(const core::Profile& player, Instant seen_before);

  std::map<core::PlayerId, Instant> seen_at_;
  std::set<std::pair<int, Instant>> answers_;
  std::unique_ptr<MemoryCluster> dump_;
};

}  // namespace weiqian::simulation
