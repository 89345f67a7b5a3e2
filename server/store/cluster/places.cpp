#include "server/store/cluster/places.hpp"

#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store::cluster {
namespace {

/// Tables that a single server or an import left have no node yet. This one is about to take them.
core::TableLocation location_of(const LocalNode& self, const core::TableId& table, const std::optional<Text>& url) {
  return {table, url && !url->empty() ? *url : self.url};
}

constexpr std::string_view seat_columns = "player text, table_id text";

/// Whom the headers of live tables seat, each player once and in order.
Batch seats_in(const Writes& writes) {
  std::map<core::PlayerId, core::TableId> seated;
  for (const core::TableWrite* write : writes) {
    if (!write->header || ends_table(*write)) continue;
    for (const core::PlayerId& player : write->header->seated) seated[player] = write->id;
  }
  Batch seats(seat_columns);
  for (const auto& [player, table] : seated) seats.add(player, table);
  return seats;
}

}  // namespace

std::map<core::PlayerId, Place> find_places(Database& database, const LocalNode& self, const Batch& players) {
  std::map<core::PlayerId, Place> places;
  for (const auto& [player, kind, node, table, url, reserved] :
       database.query<Text, Text, std::optional<NodeId>, std::optional<Text>, std::optional<Text>, bool>(
           players,
           "SELECT player, kind, p.node, table_id, (SELECT url FROM nodes WHERE id = "
           "coalesce((SELECT node FROM live_tables WHERE id = table_id), p.node)), "
           "kind = 'claim' AND size IS NOT NULL "
           "FROM batch JOIN places p ON player = batch.id WHERE kind <> 'claim' OR since > clock_ms() - $1",
           {claim_life})) {
    Place& place = places[player];
    if (kind != "ticket") place.kind = kind == "seat" ? Place::Kind::seat : Place::Kind::claim;
    place.reserved = reserved;
    place.holder = node.value_or(no_node);
    place.table = location_of(self, table.value_or(""), url);
  }
  return places;
}

std::optional<core::TableLocation> find_live_table(Database& database, const LocalNode& self,
                                                   const core::TableId& table) {
  const auto urls = database.query<std::optional<Text>>(
      "SELECT (SELECT url FROM nodes WHERE id = node) FROM (SELECT node FROM live_tables WHERE id = $1 UNION ALL "
      "SELECT node FROM places WHERE table_id = $1 AND kind = 'claim' AND since > clock_ms() - $2 "
      "AND NOT EXISTS (SELECT 1 FROM replays WHERE id = $1)) found LIMIT 1",
      {table, claim_life});
  if (urls.empty()) return std::nullopt;
  return location_of(self, table, urls.front());
}

std::optional<core::TableLocation> find_code(Database& database, const LocalNode& self, const std::string& code) {
  const auto rows = database.query<Text, std::optional<Text>>(
      "SELECT id, (SELECT url FROM nodes WHERE id = node) FROM (SELECT id, node FROM live_tables WHERE code = $1 "
      "UNION ALL SELECT table_id, node FROM places WHERE kind = 'claim' AND code = $1 AND since > clock_ms() - $2) "
      "found LIMIT 1",
      {code, claim_life});
  if (rows.empty()) return std::nullopt;
  const auto& [table, url] = rows.front();
  return location_of(self, table, url);
}

core::Claim claim_seat(Database& database, const LocalNode& self, const core::PlayerId& player,
                       const core::TableId& table, const std::optional<std::string>& new_code) {
  Transaction transaction(database);
  if (new_code) {
    database.lock(lock_key::codes);
    const std::optional<core::TableLocation> holder = find_code(database, self, *new_code);
    if (holder && holder->table != table) return core::Claim::code_taken;
  }
  // A ticket gives way, since it belongs to a connection that this one has replaced.
  const Rows claimed = database.run(
      "INSERT INTO places (player, kind, node, since, table_id, code) "
      "VALUES ($1, 'claim', $2, clock_ms(), $3, nullif($4, ''))" +
          std::string(replacing_place) +
          "places.kind = 'ticket' OR (places.kind = 'claim' AND "
          "(places.node = $2 OR places.table_id = $3 OR places.since <= clock_ms() - $5)) RETURNING 1",
      {player, self.id, table, new_code.value_or(""), claim_life});
  if (claimed.empty() &&
      database.run("SELECT 1 FROM places WHERE player = $1 AND table_id = $2", {player, table}).empty()) {
    return core::Claim::already_playing;
  }
  transaction.commit();
  return core::Claim::granted;
}

std::set<core::TableId> renew_claims(Database& database, const LocalNode& self, const Writes& writes) {
  std::vector<core::TableId> ending;
  for (const core::TableWrite* write : writes) {
    if (ends_table(*write)) ending.push_back(write->id);
  }
  const Batch newcomers(seat_columns,
                        database.run(seats_in(writes),
                                     "SELECT * FROM batch WHERE NOT EXISTS (SELECT 1 FROM live_tables "
                                     "WHERE id = table_id AND player = ANY (string_to_array(seated, ' ')))"));
  // The comma carries on the WITH clause that defines `batch`.
  const auto refused = database.query<Text>(
      newcomers,
      ", claimed AS (INSERT INTO places (player, kind, node, since, table_id) "
      "SELECT player, 'claim', $1, clock_ms(), table_id FROM batch" +
          std::string(replacing_place) +
          "places.kind <> 'seat' OR places.table_id = ANY (string_to_array($2, ' ')) RETURNING player) "
          "SELECT table_id FROM batch WHERE player NOT IN (SELECT player FROM claimed)",
      {self.id, join_ids(ending)});
  return {refused.begin(), refused.end()};
}

void write_seats(Database& database, const Writes& writes) {
  Batch tables("id text, ended bigint, seated text");
  for (const core::TableWrite* write : writes) {
    if (ends_table(*write)) {
      tables.add(write->id, true, "");
    } else if (write->header) {
      tables.add(write->id, false, join_ids(write->header->seated));
    }
  }
  database.run(tables,
               "DELETE FROM places USING batch WHERE table_id = batch.id AND (ended = 1 OR "
               "(kind = 'seat' AND player <> ALL (string_to_array(seated, ' '))))");
  add_seats(database, writes);
}

void add_seats(Database& database, const Writes& writes) {
  // Most are seated already. Leaving them out saves locking their rows.
  database.run(seats_in(writes),
               "INSERT INTO places (player, kind, table_id) SELECT player, 'seat', table_id FROM batch "
               "WHERE (SELECT kind FROM places WHERE player = batch.player) IS DISTINCT FROM 'seat'" +
                   std::string(replacing_place) + "places.kind <> 'seat'");
}

}  // namespace weiqian::store::cluster
