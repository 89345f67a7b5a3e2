#pragma once

#include "server/store/spool/spool_queue.hpp"
#include "server/store/sql/sqlite.hpp"
#include "server/store/sql_store.hpp"

namespace weiqian::store {

/// A single server on PostgreSQL. Its live tables, and what they leave behind, are written to the spool alone.
class SpoolingStore final : public SqlStore {
 public:
  SpoolingStore(std::unique_ptr<Database> postgres, SqliteFile& spool, SpoolQueue& outbox, LogSink log)
      : SqlStore(std::move(postgres), std::move(log)), spool_(spool), queue_(outbox) {}

  core::FoundTable find_table(const core::TableId& table) override;
  core::TournamentStore& tournaments() override { return with_spool_; }

 private:
  core::WriteOutcome commit(const Writes& writes, Route route, core::Instant now) override;
  Database& live_database() override { return spool_; }

  SqliteDatabase spool_;
  SpoolQueue& queue_;
  SqlTournamentStore with_spool_{database(), &spool_};
};

}  // namespace weiqian::store
