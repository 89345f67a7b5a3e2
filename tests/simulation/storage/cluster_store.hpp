#pragma once

#include <set>

#include "server/core/storage/control_event.hpp"
#include "tests/core/support/memory_store.hpp"
#include "tests/simulation/simulator.hpp"

namespace weiqian::simulation {

/// A process as the store knows it. A restarted node is a new member with the old URL.
struct Member {
  int id = 0;
  std::string url;  // Empty for a single server.
  bool joined = false;
  bool left = false;
};

/// The store of a single server, which reports each write.
class SingleStore : public test::MemoryStore {
 public:
  struct Hooks {
    std::function<void(const core::TableWrite&)> before_write;
    std::function<void(const std::vector<core::TableWrite>&)> after_commit;
    /// To every process but the caller.
    std::function<void(const core::ControlEvent&)> tell_others;
    std::function<void(const core::TableId&)> after_setting_aside = [](const core::TableId& /*table*/) {};
    std::function<void(const core::ControlEvent&)> tell_all = [](const core::ControlEvent& /*news*/) {};
    /// Between the read that a change of a tournament rests on, and its write.
    std::function<void()> before_tournament_write = [] {};
    std::function<void(const core::TournamentId&)> after_tournament_write = [](const core::TournamentId& /*id*/) {};
  };

  SingleStore(Simulator& simulator, Hooks hooks) : simulator_(simulator), hooks_(std::move(hooks)) {}

  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, Instant now) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;
  bool add_tournament(const core::StoredTournament& tournament) override;
  bool replace_tournament(const core::TournamentWrite& write, Instant now) final;
  /// The tables as a process reads them.
  std::vector<core::StoredTable> as_read(std::vector<core::StoredTable> tables) const;
  /// Whether no other process could be given this one's tables now.
  virtual bool is_safe_from_takeover(const Member& /*member*/) const { return true; }
  virtual bool holds_no_places() const { return true; }
  virtual void database_restarted() {}

  /// As `admin reset-password` does, but for telling the servers.
  virtual void reset_password(const core::PlayerId& player, const std::string& hash);

  /// From now on the tables of results refuse new rows, which are kept in the outbox.
  virtual void refuse_results() { refusing_ = true; }
  /// Ends that, and returns the news of what was kept.
  virtual std::vector<core::control::Delivered> accept_results();
  bool refuses_results() const { return refusing_; }
  /// The model holds such a result with the rest, so that the ledger can audit it at once.
  bool is_in_outbox(const core::TableId& table, const core::PlayerId& player) const {
    return outbox_.contains({table, player});
  }

  /// Set before each call.
  Member* caller = nullptr;
  /// Tables whose records no process can read.
  std::set<core::TableId> damaged;

 protected:
  virtual bool commit_tournament(const core::TournamentWrite& write, Instant now);

  Simulator& simulator_;
  Hooks hooks_;

 private:
  void tournament_written(const core::TournamentId& id);

  bool refusing_ = false;
  std::set<std::pair<core::TableId, core::PlayerId>> outbox_;
};

/// What server/store/cluster does in PostgreSQL, with each call as one transaction.
class MemoryCluster final : public SingleStore, public core::ClusterStore, public core::TableOpener {
 public:
  static constexpr Duration lease = 5s;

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
  core::Cooldown cooldown_of(const core::PlayerId& player) override { return players.at(player).cooldown; }
  core::Claim claim_seat(const core::PlayerId& player, const core::TableId& table,
                         const std::optional<std::string>& new_code) override;
  void release_claim(const core::PlayerId& player, const core::TableId& table) override;
  std::optional<core::TableLocation> claim_rematch(const core::TableId& finished, const core::TableId& table) override;
  std::vector<core::TableLocation> hand_over() override;
  std::vector<core::TableId> open_tables(const std::vector<Order>& orders, bool patient) override;

  bool is_safe_from_takeover(const Member& member) const override;
  bool holds_no_places() const override;
  void database_restarted() override { restarted_at_ = simulator_.now(); }

 private:
  struct Node {
    std::string url;
    std::size_t load = 0;
    Instant renewed_at{};
    Instant steady_since{};
    Instant lease_until{};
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
  void commit(const std::vector<core::TableWrite>& tables, Instant now);
  void write_seats(const core::TableWrite& write);
  void write_rematch(const core::TableWrite& write);
  std::vector<core::RematchOffer> offers_elsewhere() const;

  /// Returns the time before which a lease must have ended for its node to be taken over.
  Instant renew_lease(std::size_t load);
  /// The least loaded node that is likely alive, or 0.
  int least_loaded(int except) const;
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
  Instant restarted_at_{};
};

}  // namespace weiqian::simulation
