#pragma once

#include "server/core/storage/tournament_store.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

inline constexpr std::string_view tournament_columns =
    "id text, code text, request text, status text, version bigint, created_at bigint, ended_at bigint, "
    "webhook_due bigint, record bytea";

class SqlTournamentStore final : public core::TournamentStore {
 public:
  /// `spool` is where a single server on PostgreSQL has its tables.
  explicit SqlTournamentStore(Database& database, Database* spool = nullptr) : database_(database), spool_(spool) {}

  bool add_tournament(const core::StoredTournament& tournament) override;
  bool replace_tournament(const core::TournamentWrite& write, core::Instant now) override;
  std::optional<core::StoredTournament> find_tournament(const std::string& key) override;
  std::optional<std::int64_t> tournament_version(const core::TournamentId& id) override;
  std::vector<core::StoredTournament> list_tournaments(const std::optional<core::TournamentId>& after,
                                                       int limit) override;
  std::vector<core::LoggedResult> tournament_results(const core::TournamentId& id, std::int64_t after) override;
  std::map<core::PlayerId, core::Profile> find_profiles(const std::vector<core::PlayerId>& players) override;
  std::map<core::PlayerId, core::Profile> find_entrants(const core::TournamentId& id,
                                                        const std::vector<core::PlayerId>& players) override;
  std::map<core::TableId, core::TableTrace> trace_tables(const std::vector<core::TableId>& tables) override;

 private:
  Database& database_;
  Database* spool_;
};

/// For a restored database. Their secrets may have been shown since the backup was made, and their entrants are not
/// there. Returns how many were being played.
std::int64_t cancel_tournaments_in_play(Database& database, core::Instant now);

}  // namespace weiqian::store
