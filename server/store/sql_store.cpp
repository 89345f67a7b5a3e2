#include "server/store/sql_store.hpp"

#include "server/store/repositories/results/outbox.hpp"
#include "server/store/repositories/results/results.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/repositories/tables/set_aside.hpp"

namespace weiqian::store {

SqlStore::SqlStore(std::unique_ptr<Database> database, LogSink log, NodeId node)
    : SqlPlayerStore(*database, node),
      SqlQueryStore(*database),
      SqlApiStore(*database, *this),
      database_(std::move(database)),
      log_(std::move(log)),
      moves_(node, log_) {}

std::vector<core::StoredTable> SqlStore::reopen_tables() {
  Database& live = live_database();
  Transaction transaction(live);
  retry_set_aside_tables(live);
  live.run("DELETE FROM stuck_tables");
  std::vector<core::StoredTable> tables = moves_.reopen(live);
  transaction.commit();
  return tables;
}

std::vector<core::StoredTable> SqlStore::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  Database& live = live_database();
  Transaction transaction(live);
  live.lock(moves_.node());
  std::set<core::TableId> ids;
  Batch wanted("id text, epoch bigint");
  for (const auto& [id, epoch] : tables) wanted.add(*ids.insert(id).first, epoch);
  moves_.fold_only(live, ids);
  std::vector<core::StoredTable> woken;
  // A table that went to another node and came back is two epochs on.
  for (const Text& id :
       live.query<Text>(wanted,
                        "UPDATE live_tables SET epoch = batch.epoch + 1 FROM batch "
                        "WHERE live_tables.id = batch.id AND node = $1 "
                        "AND live_tables.epoch IN (batch.epoch, batch.epoch + 1) RETURNING live_tables.id",
                        {moves_.node()})) {
    woken.push_back(std::move(read_live_tables(live, "FROM live_tables WHERE id = $1", {id}).at(0)));
  }
  transaction.commit();
  return woken;
}

void SqlStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  Transaction transaction(live_database());
  // Its row must hold all of it. Another MoveLog does that, so that a failure leaves no half of a fold in ours.
  moves_.restart_fold();
  MoveLog(no_node, log_).fold_all(live_database());
  set_table_aside(live_database(), no_node, table, epoch, cause);
  transaction.commit();
}

core::WriteOutcome SqlStore::write(const std::vector<core::TableWrite>& tables, core::Instant now) {
  Writes writes;
  writes.reserve(tables.size());
  for (const core::TableWrite& table : tables) writes.push_back(&table);
  try {
    return writes.empty() ? core::WriteOutcome() : try_commit(writes, Route::direct, now);
  } catch (const Refused&) {
    // The forwarder finds out whose results are at fault, if anybody's, and reports them.
    return try_commit(writes, Route::outbox, now);
  }
}

core::WriteOutcome SqlStore::try_commit(const Writes& writes, Route route, core::Instant now) try {
  return commit(writes, route, now);
} catch (const std::exception&) {
  moves_.restart_fold();
  throw;
}

core::WriteOutcome SqlStore::commit(const Writes& writes, Route route, core::Instant now) {
  Transaction transaction(*database_);
  write_live_tables(*database_, no_node, moves_, writes, now);
  core::WriteOutcome outcome = write_results(writes, route, now);
  transaction.commit();
  return outcome;
}

core::WriteOutcome SqlStore::write_results(const Writes& writes, Route route, core::Instant now) {
  if (route == Route::direct) return {.deleted = store_results(*database_, result_batches(writes, now))};
  add_to_outbox(*database_, result_batches(writes, now));
  return {.results_delivered = false};
}

core::FoundTable SqlStore::find_table(const core::TableId& table) {
  if (std::optional<core::ArchivedGame> game = find_in_outbox(*database_, table)) return std::move(*game);
  return find_replay(*database_, table);
}

}  // namespace weiqian::store
