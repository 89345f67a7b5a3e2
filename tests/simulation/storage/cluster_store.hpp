#pragma once

#include <set>

#include "tests/simulation/storage/single_store.hpp"

namespace weiqian::simulation {

/// What server/store/cluster does in PostgreSQL, with each call as one transaction. Its source is divided as
/// that folder is: writes and the fence, leases, places, and the queue.
class MemoryCluster : public SingleStore, public core::ClusterStore, public core::TableOpener {
 public:
  static constexpr Duration lease = 5s;
  static constexpr Duration short_lease = 1s;

  using SingleStore::SingleStore;

  core::Stores stores() override {
    return {.tables = *this, .players = *this, .queries = *this, .cluster = this, .tournaments = this, .opener = this};
  }
  std::vector<core::StoredTable> reopen_tables() override { return {}; }
  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, Instant now) override;
  std::vector<std::optional<core::SignIn>> sign_in(const std::vector<core::TokenHash>& hashes, Instant now) override;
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
  std::vector<core::TableId> open_tables(const std::vector<Order>& orders, bool patient) override;

  bool is_safe_from_takeover(const Member& member) const override;
  bool has_lease(const Member& member) const override;
  bool is_taken_for_dead(const Member& member) const override { return !nodes_.contains(member.id); }
  void end_sessions(const Member& member) override { connected_at_.erase(member.id); }
  bool holds_no_places() const override;
  void database_restarted() override;
  std::vector<Lease> leases() const override;
  void void_lease(int node) override;

 protected:
  /// Takes all that the other has in its database.
  void load(const MemoryCluster& dump);

 private:
  static constexpr Instant lease_given_up{};

  struct Node {
    std::string url;
    std::size_t load = 0;
    Instant renewed_at{};
    Instant steady_since{};
    Instant lease_until{};
    std::optional<Instant> short_lease_until;
    Instant joined_at{};
  };
  struct Holding {
    int node = 0;
    std::optional<std::string> code;
    bool assigned = false;  // Its node has not written it yet.
    std::string game;
    bool alone = false;  // It is a solo or local game.
  };
  struct Place {
    enum class Kind : std::uint8_t { ticket, claim, seat };
    Kind kind = Kind::seat;
    int node = 0;
    Instant since{};
    core::TableId table;
    std::optional<std::string> code;
    core::Ticket ticket;
  };

  bool admits(const core::TableWrite& write) const;
  bool seats_twice(const core::TableWrite& write, const std::vector<core::TableWrite>& batch) const;
  core::WriteOutcome commit(const std::vector<core::TableWrite>& tables, Instant now);
  void write_seats(const core::TableWrite& write);
  void write_rematch(const core::TableWrite& write);
  std::vector<core::RematchOffer> offers_elsewhere() const;

  void renew_lease(std::size_t load);
  bool seems_dead(int id) const;
  void watch_other_nodes(core::SyncReply& reply);
  /// The least loaded node that is likely alive, or 0.
  int least_loaded(int except, int favoured = 0) const;
  std::vector<core::TableLocation> share_out(int from);
  void drop_tickets_and_claims(int node);

  void settle_tickets(const core::SyncRequest& request);
  void run_queues(const core::SyncRequest& request, core::SyncReply& reply);
  void report_tickets(const core::SyncRequest& request, core::SyncReply& reply) const;

  core::StoredTable with_people(const core::TableId& table) const;
  bool has_lapsed(const Place& place) const;
  const Place* place_of(const core::PlayerId& player) const;
  core::TableLocation location(const core::TableId& table, int claimed_at = 0) const;

  std::map<int, Node> nodes_;
  std::map<core::TableId, Holding> holdings_;
  std::map<core::PlayerId, Place> places_;
  std::map<core::TableId, core::RematchOffer> rematches_;             // By the finished game.
  std::set<std::pair<core::PlayerId, core::TableId>> seats_granted_;  // By a claim or by the queue.
  std::map<core::PlayerId, std::int64_t> sign_ins_;
  std::map<int, Instant> connected_at_;   // Of the nodes that have a session.
  std::map<int, Instant> last_renewals_;  // These outlast a takeover.
  Instant restarted_at_{};
};

}  // namespace weiqian::simulation
