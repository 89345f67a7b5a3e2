#include "server/store/repositories/tables/set_aside.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace weiqian::store {
namespace {

constexpr std::string_view kept_columns =
    "id, epoch, ending, game, mode, code, seated, opened_at, rules_hash, header, moves";

/// For a cluster, whose nodes may be seating these players just now. It gives all their seats, or none.
bool take_places(Database& postgres, const core::TableId& table, const std::vector<core::PlayerId>& players) {
  const Rows taken = postgres.run(batch_of_ids(players),
                                  "INSERT INTO places (player, kind, table_id) SELECT id, 'seat', $1 FROM batch "
                                  "ON CONFLICT DO NOTHING RETURNING 1",
                                  {table});
  if (taken.size() < players.size()) {
    postgres.run("DELETE FROM places WHERE table_id = $1", {table});
    return false;
  }
  postgres.run("INSERT INTO nodes (id, url) VALUES ($1, '') ON CONFLICT DO NOTHING", {no_node});
  return true;
}

}  // namespace

bool set_table_aside(Database& database, NodeId node, const core::TableId& table, core::Epoch epoch,
                     const std::string& cause) {
  const Rows held =
      database.run("SELECT 1 FROM live_tables WHERE id = $1 AND node = $2 AND epoch = $3" + database.locking_rows("id"),
                   {table, node, epoch});
  if (held.empty()) return false;
  database.run("DELETE FROM set_aside_tables WHERE id = $1", {table});
  database.run(fmt::format("INSERT INTO set_aside_tables ({0}, cause) SELECT {0}, $2 FROM live_tables WHERE id = $1",
                           kept_columns),
               {table, cause});
  database.run("DELETE FROM live_tables WHERE id = $1", {table});
  return true;
}

void retry_set_aside_tables(Database& database) {
  if (count_set_aside_tables(database) == 0) return;
  database.lock(no_node);
  std::set<core::PlayerId> busy;
  for (const Text& seated : database.query<Text>("SELECT seated FROM live_tables")) {
    for (core::PlayerId& player : split_ids(seated)) busy.insert(std::move(player));
  }
  for (const auto& [table, seated] :
       database.query<Text, Text>("SELECT id, seated FROM set_aside_tables WHERE ending = 0 ORDER BY opened_at DESC" +
                                  std::string(database.dialect() == Dialect::postgresql ? " FOR UPDATE" : ""))) {
    const std::vector<core::PlayerId> players = split_ids(seated);
    if (std::ranges::any_of(players, [&](const core::PlayerId& player) { return busy.contains(player); })) continue;
    if (database.dialect() == Dialect::postgresql && !take_places(database, table, players)) continue;
    busy.insert(players.begin(), players.end());
    database.run(fmt::format("INSERT INTO live_tables ({0}, node) SELECT {0}, $2 FROM set_aside_tables WHERE id = $1",
                             kept_columns),
                 {table, no_node});
    database.run("DELETE FROM set_aside_tables WHERE id = $1", {table});
  }
}

std::size_t count_set_aside_tables(Database& database) {
  return database.query<std::size_t>("SELECT count(*) FROM set_aside_tables WHERE ending = 0").at(0);
}

}  // namespace weiqian::store
