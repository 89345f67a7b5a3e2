#include "server/store/cluster/rematches.hpp"

#include "server/store/cluster/places.hpp"
#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store::cluster {

std::optional<core::TableLocation> claim_rematch(Database& database, const LocalNode& self,
                                                 const core::TableId& finished, const core::TableId& table) {
  // A row outlives its table if that was never stored, or was ended by an older release.
  constexpr Duration stray_life = std::chrono::hours(24);
  database.run(
      "DELETE FROM rematches WHERE finished IN (SELECT finished FROM rematches WHERE since < clock_ms() - $1 "
      "AND NOT EXISTS (SELECT 1 FROM live_tables WHERE id = table_id) FOR UPDATE SKIP LOCKED)",
      {stray_life});

  Transaction transaction(database);
  // The update changes nothing, but locks the row and returns it.
  const Text holder = database
                          .query<Text>(
                              "INSERT INTO rematches (finished, table_id, since) VALUES ($1, $2, clock_ms()) "
                              "ON CONFLICT (finished) DO UPDATE SET since = rematches.since RETURNING table_id",
                              {finished, table})
                          .at(0);
  if (holder != table) {
    if (auto location = find_live_table(database, self, holder)) return location;
    database.run("UPDATE rematches SET table_id = $2, since = clock_ms(), offered_to = '' WHERE finished = $1",
                 {finished, table});
  }
  transaction.commit();
  return std::nullopt;
}

void write_rematches(Database& database, const Writes& writes) {
  Batch ended("finished text, table_id text");
  std::map<core::TableId, const core::RematchOffer*> by_finished;
  for (const core::TableWrite* write : writes) {
    if (!write->header || !write->header->rematch) continue;
    const core::RematchOffer& offer = *write->header->rematch;
    if (ends_table(*write)) {
      ended.add(offer.finished, offer.table);
    } else {
      by_finished[offer.finished] = &offer;
    }
  }
  Batch live("finished text, table_id text, host_name text, offered_to text");
  for (const auto& [finished, offer] : by_finished) {
    live.add(finished, offer->table, offer->host_name, join_ids(offer->players));
  }
  database.run(ended,
               "DELETE FROM rematches r USING batch WHERE r.finished = batch.finished AND r.table_id = batch.table_id");
  database.run(live,
               "INSERT INTO rematches (finished, table_id, host_name, offered_to, since) "
               "SELECT finished, table_id, host_name, offered_to, clock_ms() FROM batch "
               "ON CONFLICT (finished) DO UPDATE SET "
               "(table_id, host_name, offered_to) = (excluded.table_id, excluded.host_name, excluded.offered_to)");
}

std::vector<core::RematchOffer> read_offers(Database& database, const LocalNode& self) {
  std::vector<core::RematchOffer> offers;
  for (const auto& [finished, table, host_name, players] : database.query<Text, Text, Text, Text>(
           "SELECT finished, table_id, host_name, offered_to FROM rematches "
           "WHERE offered_to <> '' AND (SELECT node FROM live_tables WHERE id = table_id) <> $1",
           {self.id})) {
    offers.push_back({finished, table, host_name, split_ids(players)});
  }
  return offers;
}

}  // namespace weiqian::store::cluster
