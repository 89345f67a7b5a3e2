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
    /// Throws core::StoreError if the caller may have no lease.
    std::function<void()> before_renewal = [] {};
  };
  struct Denied : core::StoreError {
    using core::StoreError::StoreError;
  };
  struct Lease {
    int node = 0;
    std::string url;
    Instant until{};
  };

  SingleStore(Simulator& simulator, Hooks hooks) : simulator_(simulator), hooks_(std::move(hooks)) {}

  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, Instant now) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;
  void add_guests(const std::vector<core::Guest>& guests, Instant now) override;
  void add_token(const core::Account& account, const core::TokenHash& token, Instant now) override;
  std::vector<std::optional<core::SignIn>> sign_in(const std::vector<core::TokenHash>& hashes, Instant now) override;
  bool add_tournament(const core::StoredTournament& tournament) override;
  bool replace_tournament(const core::TournamentWrite& write, Instant now) final;
  /// The tables as a process reads them.
  std::vector<core::StoredTable> as_read(std::vector<core::StoredTable> tables) const;
  /// Whether no other process could be given this one's tables now.
  virtual bool is_safe_from_takeover(const Member& /*member*/) const { return true; }
  /// Whether the lease that it was last given still runs.
  virtual bool has_lease(const Member& /*member*/) const { return true; }
  virtual bool is_taken_for_dead(const Member& /*member*/) const { return false; }
  /// The database sees its sessions end, until its next sync. It may or may not have died.
  virtual void end_sessions(const Member& /*member*/) {}
  virtual bool holds_no_places() const { return true; }
  virtual void database_restarted() {}
  /// Those that have not been given up, even if they have run out.
  virtual std::vector<Lease> leases() const { return {}; }
  virtual void void_lease(int /*node*/) {}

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
  /// As when INSERT is revoked on that one table.
  Instant denies_tokens_until{};
  /// Tables whose records no process can read.
  std::set<core::TableId> damaged;

 protected:
  /// Throws Denied.
  void check_may_add_tokens() const;
  virtual bool commit_tournament(const core::TournamentWrite& write, Instant now);

  Simulator& simulator_;
  Hooks hooks_;

 private:
  void tournament_written(const core::TournamentId& id);

  bool refusing_ = false;
  std::set<std::pair<core::TableId, core::PlayerId>> outbox_;
};

}  // namespace weiqian::simulation
