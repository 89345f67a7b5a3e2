#include "server/store/cluster/fence.hpp"

#include "server/store/cluster/places.hpp"

namespace weiqian::store::cluster {
namespace {

/// A write can outlast the claim behind it, and its new player may sit elsewhere by then. Nobody has seen that write,
/// so the table goes back to what is stored, if anything. Its seating was open, so it has no moves in the log to lose.
void fence_second_seats(Database& database, const LocalNode& self, Admitted& admitted) {
  const std::set<core::TableId> tables = renew_claims(database, self, admitted.writes);
  std::erase_if(admitted.writes, [&](const core::TableWrite* write) { return tables.contains(write->id); });
  admitted.fenced.insert(admitted.fenced.end(), tables.begin(), tables.end());
  const Batch stored(
      "id text",
      database.run(batch_of_ids(tables),
                   "UPDATE live_tables t SET epoch = epoch + 1 FROM batch WHERE t.id = batch.id RETURNING t.id"));
  database.run(stored, "INSERT INTO assignments SELECT id, $1 FROM batch ON CONFLICT DO NOTHING", {self.id});
}

}  // namespace

Admitted admit_writes(Database& database, const LocalNode& self, FencingToken& token, const Writes& writes) {
  using Kind = core::TableWrite::Kind;
  using Found = std::optional<int>;
  token.lock_node();
  Admitted admitted;
  Batch tables("id text, position bigint");
  for (std::size_t position = 0; position < writes.size(); ++position) {
    if (token.covers(*writes[position])) {
      admitted.writes.push_back(writes[position]);
    } else {
      tables.add(writes[position]->id, position);
    }
  }

  Batch taken_up("id text");
  bool opens_table = false;
  for (const auto& [position, node, epoch, assigned, archived_epoch, claimed] :
       database.query<std::size_t, std::optional<NodeId>, std::optional<core::Epoch>, Found, std::optional<core::Epoch>,
                      Found>(
           tables,
           "SELECT batch.position, t.node, t.epoch, (SELECT 1 FROM assignments WHERE table_id = batch.id), "
           "CASE WHEN t.id IS NULL THEN (SELECT epoch FROM replays WHERE id = batch.id) END, "
           "CASE WHEN t.id IS NULL THEN (SELECT 1 FROM places WHERE table_id = batch.id "
           "AND NOT EXISTS (SELECT 1 FROM single_server) LIMIT 1) END "
           "FROM batch LEFT JOIN live_tables t ON t.id = batch.id ORDER BY 1")) {
    const core::TableWrite& write = *writes.at(position);
    bool allowed = false;
    if (node) {
      allowed = node == self.id && epoch == write.epoch;
      if (allowed && assigned) taken_up.add(write.id);
    } else if (archived_epoch) {
      // Only one node ever holds a table at one epoch, so this is a retry of an archive that did commit.
      allowed = write.kind == Kind::archive && archived_epoch == write.epoch;
    } else if (write.kind == Kind::create) {
      // With no claim left, it may be a retry for a table that another node has since taken over and discarded.
      // No claim counts beside a single server, which can start while a node does not know that it was taken for dead.
      allowed = claimed || write.header->seated.empty();
      opens_table = opens_table || allowed;
    } else {
      // Only a stored table is updated or archived, so this one was discarded, and that alone may be repeated.
      allowed = write.kind == Kind::discard;
    }
    if (allowed) {
      admitted.writes.push_back(&write);
    } else {
      admitted.fenced.push_back(write.id);
    }
  }
  database.run(taken_up, "DELETE FROM assignments WHERE table_id IN (SELECT id FROM batch)");
  fence_second_seats(database, self, admitted);
  for (const core::TableId& table : admitted.fenced) token.forget(table);
  if (opens_table) {
    // A table is taken over by way of its node's row, which is gone if this node was taken for dead.
    database.run(
        "INSERT INTO nodes (id, url, lease_until) VALUES ($1, $2, $3 * (clock_ms() + $4)) ON CONFLICT DO NOTHING",
        {self.id, self.url, !self.left, self.lease});
  }
  return admitted;
}

}  // namespace weiqian::store::cluster
