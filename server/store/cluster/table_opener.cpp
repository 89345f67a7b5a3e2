#include "server/store/cluster/table_opener.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/cluster/places.hpp"
#include "server/store/cluster/table_placer.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store::cluster {
namespace {

using OpeningOrders = std::vector<const core::TableOpener::Order*>;

struct TakenSeats {
  std::set<core::PlayerId> players;
  std::map<core::PlayerId, core::TableId> own_games;  // Those of them that are solo or local.
};

/// Claims all who have no seat, and holds everybody's row. A table that loses a claim so is fenced when it is written.
TakenSeats claim_drawn_players(Database& database, const LocalNode& self, const OpeningOrders& orders) {
  Batch wanted("id text, wanted_at text, size bigint");
  for (const auto* order : orders) {
    for (const core::PlayerId& player : order->players) wanted.add(player, order->table, order->players.size());
  }
  database.run(wanted,
               "INSERT INTO places (player, kind, node, since, table_id, size) "
               "SELECT id, 'claim', $1, clock_ms(), wanted_at, size FROM batch ORDER BY id" +
                   std::string(replacing_place) + "places.kind <> 'seat'",
               {self.id});
  TakenSeats taken;
  for (const auto& [player, table, mode] : database.query<Text, Text, Text>(
           wanted,
           "SELECT player, table_id, coalesce((SELECT mode FROM live_tables t WHERE t.id = table_id), '') "
           "FROM batch JOIN places ON player = batch.id WHERE kind = 'seat'")) {
    taken.players.insert(player);
    if (mode == name_of(Mode::solo) || mode == name_of(Mode::local)) taken.own_games.emplace(player, table);
  }
  return taken;
}

void place_drawn_tables(Database& database, TablePlacer& placer, const std::vector<core::TableWrite>& tables) {
  std::map<NodeId, Writes> by_node;
  Writes all;
  std::vector<std::string> news;
  for (const core::TableWrite& table : tables) {
    const auto [node, url] = placer.place(table.id);
    by_node[node].push_back(all.emplace_back(&table));
    news.push_back(fmt::format("{} {} {} {}", notify::seated, table.id, url, join_ids(table.header->seated)));
  }
  for (const auto& [node, writes] : by_node) write_headers(database, node, writes, wall_clock());
  add_seats(database, all);
  // From no node, since this one must hear too.
  placer.assign(database, no_node);
  notify::send(database, no_node, news);
}

}  // namespace

std::vector<core::TableId> SqlTableOpener::open_tables(const std::vector<Order>& orders, bool patient) {
  std::vector<core::TableId> open;
  std::ranges::transform(orders, std::back_inserter(open), &Order::table);
  Transaction transaction(database_);
  database_.lock(lock_key::drawn_tables);
  const auto traces = SqlTournamentStore(database_).trace_tables(open);
  std::erase_if(open, [&](const core::TableId& table) { return !traces.contains(table); });
  OpeningOrders unopened;
  for (const Order& order : orders) {
    if (!traces.contains(order.table)) unopened.push_back(&order);
  }
  TablePlacer placer(database_, no_node);
  if (unopened.empty() || placer.empty()) return open;

  const TakenSeats taken = claim_drawn_players(database_, self_, unopened);
  const auto has_own_game = [&](const core::PlayerId& player) { return taken.own_games.contains(player); };
  std::vector<core::TableWrite> tables;
  for (const Order* order : unopened) {
    if (patient && std::ranges::any_of(order->players, has_own_game)) continue;
    tables.push_back({.id = order->table, .epoch = 1, .header = order->header(taken.players)});
    open.push_back(order->table);
  }
  place_drawn_tables(database_, placer, tables);
  transaction.commit();

  std::vector<core::TableId> own_games;
  own_games.reserve(taken.own_games.size());
  for (const auto& [player, table] : taken.own_games) own_games.push_back(table);
  remote_.order_end(own_games);
  return open;
}

}  // namespace weiqian::store::cluster
