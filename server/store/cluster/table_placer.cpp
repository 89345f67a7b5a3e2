#include "server/store/cluster/table_placer.hpp"

#include <algorithm>
#include <utility>

#include "server/store/repositories/control_events.hpp"

namespace weiqian::store::cluster {

TablePlacer::TablePlacer(Database& database, NodeId except, NodeId favoured) : favoured_(favoured) {
  // A node that is half way through its lease has missed many renewals, and is likely dead.
  for (const auto& [load, id, url] : database.query<std::int64_t, NodeId, Text>(
           "SELECT load + (SELECT count(*) FROM assignments WHERE node = nodes.id), id, url FROM nodes "
           "WHERE id <> $1 AND (renewed_at + lease_until) / 2 > clock_ms() ORDER BY id FOR KEY SHARE SKIP LOCKED",
           {except})) {
    nodes_.push_back({load, id, url});
  }
}

std::pair<NodeId, std::string> TablePlacer::place(const core::TableId& table) {
  const auto burden = [this](const Node& node) {
    return node.id == favoured_ ? std::pair(node.load - node.load / 8, 0) : std::pair(node.load, 1);
  };
  Node& node = *std::ranges::min_element(nodes_, {}, burden);
  ++node.load;
  placed_.add(table, node.id);
  return {node.id, node.url};
}

void TablePlacer::assign(Database& database, NodeId self) {
  const bool elsewhere =
      std::ranges::any_of(placed_.rows(), [&](const Row& row) { return row[1].as<NodeId>() != self; });
  database.insert("assignments", std::exchange(placed_, Batch(assignment_columns)),
                  "ON CONFLICT (table_id) DO UPDATE SET node = excluded.node");
  if (elsewhere) notify::send(database, self, {notify::changed});
}

}  // namespace weiqian::store::cluster
