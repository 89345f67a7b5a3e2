#include "server/store/cluster/remote_tables.hpp"

#include <fmt/core.h>

#include "server/store/cluster/places.hpp"
#include "server/store/repositories/control_events.hpp"

namespace weiqian::store::cluster {

std::vector<core::Obstacle> SqlRemoteTables::claim_seats(const std::vector<core::PlayerId>& players,
                                                         const core::TableId& table) {
  const Batch ids = batch_of_ids(players);
  Transaction transaction(database_);
  // In order, so that two claims never wait for each other. A row that is not replaced is locked all the same.
  database_.run(ids,
                "INSERT INTO places (player, kind, node, since, table_id, size) "
                "SELECT id, 'claim', $1, clock_ms(), $2, $3 FROM batch ORDER BY id" +
                    std::string(replacing_place) +
                    "places.kind = 'ticket' OR "
                    "(places.kind = 'claim' AND (places.table_id = $2 OR places.since <= clock_ms() - $4))",
                {self_.id, table, players.size(), claim_life});
  std::vector<core::Obstacle> obstacles;
  for (const auto& [player, other, kind, mode] : database_.query<Text, Text, Text, Text>(
           ids,
           "SELECT player, table_id, kind, coalesce((SELECT mode FROM live_tables t WHERE t.id = table_id), '') "
           "FROM batch JOIN places ON player = batch.id WHERE table_id <> $1",
           {table})) {
    using enum core::Obstacle::Kind;
    const bool alone = mode == name_of(Mode::solo) || mode == name_of(Mode::local);
    obstacles.push_back({player, other, kind == "claim" ? claim : alone ? own_game : shared_table});
  }
  if (obstacles.empty()) transaction.commit();
  return obstacles;
}

void SqlRemoteTables::release_claims(const core::TableId& table) {
  database_.run("DELETE FROM places WHERE kind = 'claim' AND table_id = $1", {table});
}

void SqlRemoteTables::order_end(const std::vector<core::TableId>& tables) {
  // One at a time, since their nodes lock them in no particular order.
  for (const core::TableId& table : tables) {
    Transaction transaction(database_);
    if (database_.run("UPDATE live_tables SET ending = 1 WHERE id = $1 AND ending = 0 RETURNING 1", {table}).empty()) {
      continue;
    }
    notify::send(database_, no_node, {notify::posted});
    transaction.commit();
  }
}

std::vector<core::StoredTable> SqlRemoteTables::peek(const std::vector<core::TableId>& tables) {
  std::map<NodeId, std::set<core::TableId>> by_node;
  for (const auto& [table, node] : database_.query<Text, NodeId>(
           batch_of_ids(tables), "SELECT t.id, t.node FROM batch JOIN live_tables t ON t.id = batch.id")) {
    by_node[node].insert(table);
  }
  std::vector<core::StoredTable> live;
  for (const auto& [node, its_tables] : by_node) {
    std::ranges::move(MoveLog(node, log_).peek(database_, its_tables), std::back_inserter(live));
  }
  return live;
}

void summon_players(Database& database, const LocalNode& self, const Writes& writes) {
  std::vector<std::string> news;
  for (const core::TableWrite* write : writes) {
    if (!write->summons || write->header->seated.empty()) continue;
    news.push_back(fmt::format("{} {} {} {}", notify::seated, write->id, self.url, join_ids(write->header->seated)));
  }
  notify::send(database, self.id, news);
}

}  // namespace weiqian::store::cluster
