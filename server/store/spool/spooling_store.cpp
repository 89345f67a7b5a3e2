#include "server/store/spool/spooling_store.hpp"

#include "server/store/repositories/results/outbox.hpp"
#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store {

core::WriteOutcome SpoolingStore::commit(const Writes& writes, Route /*route*/, core::Instant now) {
  Transaction transaction(spool_);
  write_live_tables(spool_, no_node, moves(), writes, now);
  queue_.add(spool_, transaction, result_batches(writes, now));
  return {.results_delivered = false};
}

core::FoundTable SpoolingStore::find_table(const core::TableId& table) {
  // In the order in which a game moves, so that it cannot slip between two looks.
  if (!spool_.run("SELECT 1 FROM live_tables WHERE id = $1", {table}).empty()) return {};
  if (std::optional<core::ArchivedGame> game = find_in_outbox(spool_, table)) return std::move(*game);
  return SqlStore::find_table(table);
}

}  // namespace weiqian::store
