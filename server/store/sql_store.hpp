#pragma once

#include <memory>

#include "server/store/api_store.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/results/queries.hpp"
#include "server/store/repositories/tables/move_log.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/repositories/webhooks.hpp"

namespace weiqian::store {

/// The store over one database, as a single server uses it with SQLite. The other backends extend it.
class SqlStore : public core::TableStore, public SqlPlayerStore, public SqlQueryStore, public SqlApiStore {
 public:
  SqlStore(std::unique_ptr<Database> database, LogSink log, NodeId node = no_node);

  virtual core::Stores stores() { return {*this, *this, *this, nullptr, this, nullptr, &tournaments()}; }
  virtual core::TournamentStore& tournaments() { return tournaments_; }
  WebhookQueue webhooks() { return WebhookQueue(*database_); }

  std::vector<core::StoredTable> reopen_tables() override;
  std::vector<core::StoredTable> wake_tables(const std::map<core::TableId, core::Epoch>& tables) override;
  /// Results that the database refuses go to its outbox. If it refuses a live table's own rows, the
  /// whole write fails: to store the rest could leave a player seated at both their last table and their next.
  core::WriteOutcome write(const std::vector<core::TableWrite>& tables, core::Instant now) override;
  void set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) override;
  core::FoundTable find_table(const core::TableId& table) override;

 protected:
  /// Where a write's results and replays go.
  enum class Route : std::uint8_t { direct, outbox };

  /// Makes the writes in one transaction.
  virtual core::WriteOutcome commit(const Writes& writes, Route route, core::Instant now);
  core::WriteOutcome write_results(const Writes& writes, Route route, core::Instant now);
  Database& live_database() override { return *database_; }

  Database& database() { return *database_; }
  MoveLog& moves() { return moves_; }
  const LogSink& log() const { return log_; }

 private:
  core::WriteOutcome try_commit(const Writes& writes, Route route, core::Instant now);

  std::unique_ptr<Database> database_;
  LogSink log_;
  MoveLog moves_;
  SqlTournamentStore tournaments_{*database_};
};

}  // namespace weiqian::store
