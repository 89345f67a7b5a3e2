#pragma once

#include <map>

#include "server/core/storage/stores.hpp"
#include "server/core/storage/tournament_store.hpp"

namespace weiqian::test {

/// A single server's store, in memory. Its contents are open to tests, and tests/store/contract holds it to the real
/// one.
class MemoryStore : public core::TableStore,
                    public core::PlayerStore,
                    public core::QueryStore,
                    public core::TournamentStore {
 public:
  virtual core::Stores stores() { return {.tables = *this, .players = *this, .queries = *this, .tournaments = this}; }

  std::vector<core::StoredTable> reopen_tables() override;
  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, core::Instant now) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;

  void add_guests(const std::vector<core::Guest>& guests, core::Instant now) override;
  std::vector<std::optional<core::SignIn>> sign_in(const std::vector<core::TokenHash>& hashes,
                                                   core::Instant now) override;
  std::optional<core::Account> find_account(const std::string& username_key) override;
  core::Registration add_account(const core::Account& account) override;
  void add_token(const core::Account& account, const core::TokenHash& token, core::Instant now) override;
  std::vector<core::Profile> obtain_external(const std::vector<core::ExternalPlayer>& people,
                                             core::Instant now) override;
  std::optional<core::PlayerId> find_external(const std::string& external_id) override;
  void add_expiring_tokens(const std::vector<core::ExpiringToken>& added, core::Instant now) override;
  std::vector<core::TokenHash> valid_tokens(const core::PlayerId& player) override;
  void revoke_token(const core::TokenHash& token) override;
  void revoke_tokens(const core::PlayerId& player, core::Instant now) override;
  bool change_password(const core::Account& account, const std::string& new_hash, const core::TokenHash& kept,
                       core::Instant now) override;
  void rename(const core::PlayerId& player, const std::string& name, core::Instant now) override;
  void delete_player(const core::PlayerId& player) override;
  std::vector<core::PlayerId> answer_roll_call(const std::vector<core::PlayerId>& guests,
                                               core::Instant called_at) override;

  std::optional<core::Totals> totals(const core::PlayerId& player, const std::string& game) override;
  std::optional<core::Page<core::LeaderboardEntry>> leaderboard(const std::string& game,
                                                                const core::PageRequest& page) override;
  std::optional<core::Page<core::HistoryEntry>> history(const core::PlayerId& player,
                                                        const std::optional<std::string>& game,
                                                        const core::PageRequest& page) override;
  std::vector<core::LoggedResult> results(std::int64_t after, int limit) override;
  core::FoundTable find_table(const core::TableId& table) override;

  bool add_tournament(const core::StoredTournament& tournament) override;
  bool replace_tournament(const core::TournamentWrite& write, core::Instant now) override;
  std::optional<core::StoredTournament> find_tournament(const std::string& key) override;
  std::optional<std::int64_t> tournament_version(const core::TournamentId& id) override;
  std::vector<core::StoredTournament> list_tournaments(const std::optional<core::TournamentId>& after,
                                                       int limit) override;
  std::vector<core::LoggedResult> tournament_results(const core::TournamentId& id, std::int64_t after) override;
  std::map<core::PlayerId, core::Profile> find_profiles(const std::vector<core::PlayerId>& ids) override;
  std::map<core::PlayerId, core::Profile> find_entrants(const core::TournamentId& id,
                                                        const std::vector<core::PlayerId>& ids) override;
  std::map<core::TableId, core::TableTrace> trace_tables(const std::vector<core::TableId>& tables) override;

  /// A server that starts is to hear a TournamentChanged event of each.
  std::vector<core::TournamentId> tournaments_under_way() const;

  std::map<core::PlayerId, core::Profile> players;
  std::map<core::TokenHash, core::PlayerId> tokens;
  std::map<core::TokenHash, core::Instant> token_expiries;
  std::map<std::string, core::Account> accounts;
  std::map<core::TableId, core::StoredTable> live;
  std::map<core::TableId, core::StoredTable> aside;  // Unlike the real store's, these are never tried again.
  std::map<core::TableId, core::ArchivedGame> archive;
  std::map<std::pair<core::TableId, Seat>, core::SeatResult> seat_results;
  std::vector<core::LoggedResult> result_log;
  std::map<core::TournamentId, core::StoredTournament> tournaments;
  std::map<std::pair<core::TournamentId, core::PlayerId>, std::string> entrant_names;
  /// Every running server is to hear a TournamentChanged event of each. Whoever plays the listener takes them out.
  std::vector<core::TournamentId> tournament_news;
  std::size_t writes = 0;

 private:
  bool still_holds(const core::Account& account) const;
  std::vector<core::Opponent> logged_opponents(const core::TableId& table, Seat own) const;
  bool has_results(const core::TableId& table) const;
  void write_table(const core::TableWrite& write, core::Instant now);
};

}  // namespace weiqian::test
