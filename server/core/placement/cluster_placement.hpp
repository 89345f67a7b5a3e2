#pragma once

#include <set>

#include "server/core/placement/lease.hpp"
#include "server/core/placement/placement.hpp"

namespace weiqian::core {

/// Something that has its own business in each sync.
class SyncParticipant {
 public:
  virtual ~SyncParticipant() = default;
  virtual void fill(SyncRequest& request) = 0;
  /// Takes the answer to the last fill(), after its tables have been restored.
  virtual void settle(const std::optional<SyncReply>& reply) = 0;
};

/// Placement among several nodes. A regular sync with the database renews the lease, and brings tables and matches.
class ClusterPlacement final : public Placement {
 public:
  ClusterPlacement(Context& context, Journal& journal, SessionRegistry& sessions, TableRegistry& tables);

  void include(SyncParticipant& participant) { participants_.push_back(&participant); }

  bool sole_node() const override { return false; }
  Task<> claim(const PlayerId& player, const TableId& table, const std::optional<std::string>& new_code) override;
  Task<> check_no_seat_elsewhere(const PlayerId& player) override;
  void release(const PlayerId& player, const TableId& table) override;
  Task<std::optional<TableLocation>> claim_rematch(const TableId& finished, const TableId& table) override;
  Task<std::optional<TableLocation>> locate_code(const std::string& code) override;
  Task<FoundTable> locate(const TableId& table) override;
  void hand_over(const HandedOver& done) override;
  void check_lease() override { lease_.check(); }
  void sync_soon() override { sync_within({}); }
  void sync_within(Duration wait);
  void after_arrivals(const std::function<void()>& action) override;

 private:
  void sync();
  void synced(Instant asked_at, const std::optional<SyncReply>& reply);
  void adopt(const SyncReply& reply);
  Task<> await_takeover(const std::string& url);

  TableRegistry& tables_;
  Lease lease_;
  std::vector<SyncParticipant*> participants_;
  Timer timer_;
  bool syncing_ = false;
  std::optional<Instant> wanted_by_;
  Instant earliest_sync_{};
  std::set<std::string> overdue_;  // As of the last sync.
  /// A sync may list a table again that has since been played and finished here.
  std::set<std::pair<TableId, Epoch>> adopted_;
  /// For the end, good or bad, of the next sync to begin.
  std::vector<Future<>> waiting_;
  std::vector<std::function<void()>> after_this_sync_;
};

}  // namespace weiqian::core
