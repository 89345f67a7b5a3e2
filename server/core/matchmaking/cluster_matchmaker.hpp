#pragma once

#include <set>

#include "server/core/matchmaking/matchmaker.hpp"
#include "server/core/placement/cluster_placement.hpp"

namespace weiqian::core {

/// A node's part of the cluster's one queue. Tickets are matched in the database, in the course of syncs.
class ClusterMatchmaker final : public Matchmaker, SyncParticipant {
 public:
  ClusterMatchmaker(Context& context, TableRegistry& tables, ClusterPlacement& placement)
      : Matchmaker(context, tables), placement_(placement) {
    placement.include(*this);
  }

 private:
  struct Cancel {
    PlayerId player;
    std::uint64_t arrival = 0;
    Future<std::optional<TableLocation>> seat;  // The one that they were given before the ticket could be withdrawn.
  };

  /// Tickets that come close together share a sync, and can meet in it.
  void tickets_changed() override { placement_.sync_within(std::chrono::milliseconds(50)); }
  Task<> withdraw(const Player& player) override;
  void fill(SyncRequest& request) override;
  void settle(const std::optional<SyncReply>& reply) override;

  /// Tickets are told apart by their arrival, since a player may queue again before a sync returns.
  Entry* find(const PlayerId& player, std::uint64_t arrival);
  void send_to_seat(Entry& entry, const TableLocation& location);

  ClusterPlacement& placement_;
  std::vector<std::pair<PlayerId, std::uint64_t>> sent_;
  std::set<std::uint64_t> stored_;
  std::vector<Cancel> cancels_;
  std::vector<Cancel> cancels_sent_;
};

}  // namespace weiqian::core
