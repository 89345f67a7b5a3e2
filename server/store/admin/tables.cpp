#include "server/store/admin/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/json/object_text.hpp"
#include "protocol/names/names.hpp"
#include "protocol/reasons.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/results/outbox.hpp"
#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

Refusal no_live_table() { return {reasons::unknown_table, "no live table has that id or code; list them to find it"}; }

unsigned bits_of(SeatSet seats) {
  unsigned bits = 0;
  for (const Seat seat : seats) bits |= 1U << seat;
  return bits;
}

SeatSet seats_of(unsigned bits) {
  SeatSet seats;
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (((bits >> seat) & 1U) != 0) seats.insert(seat);
  }
  return seats;
}

std::vector<LiveTable> select_live(Admin& admin, Database& database, std::string_view where = "",
                                   const Row& parameters = {}) {
  using Maybe = std::optional<Text>;
  const bool cluster = database.dialect() == Dialect::postgresql;
  const bool directory_served = !cluster && admin.directory_is_served();
  // A row's epoch may be behind its table's, which a start raises in the move log.
  const std::string sql = fmt::format(
      "SELECT t.id, game, mode, code, seated, opened_at, cause, s.since, awaited, {} FROM live_tables t "
      "LEFT JOIN stuck_tables s ON s.id = t.id AND s.epoch >= t.epoch {} {} ORDER BY opened_at, t.id",
      cluster ? "url, CASE WHEN lease_until > clock_ms() THEN 1 ELSE 0 END" : "'', 0",
      cluster ? "LEFT JOIN nodes n ON n.id = node" : "", where);
  std::vector<LiveTable> tables;
  for (const auto& [id, game, mode, code, seated, opened_at, cause, since, awaited, node, leased] :
       database.query<Text, Text, Text, Maybe, Text, core::Instant, Maybe, std::optional<core::Instant>,
                      std::optional<unsigned>, Maybe, bool>(sql, parameters)) {
    LiveTable& table =
        tables.emplace_back(LiveTable{id, game, mode, code, split_ids(seated), node.value_or(""), opened_at});
    if (!leased && !directory_served) {
      table.stuck = Stuck{Stuck::Cause::no_server};
    } else if (const auto known = from_name<Stuck::Cause>(cause.value_or(""))) {
      table.stuck = Stuck{*known, since, seats_of(*awaited)};
    }
  }
  return tables;
}

/// Live tables may be in both for a while, as a cluster becomes a single server or the other way round. PostgreSQL is
/// not asked if the spool has the answer, since it may be away.
template <typename Look>
auto spool_or_main(Admin& admin, Look look) {
  if (admin.has_spool()) {
    if (auto found = look(admin.spool())) return found;
  }
  return look(admin.main());
}

/// Nothing if this database has no trace of it. It looks in the order in which a table moves.
std::optional<TableFate> fate_in(Database& database, const core::TableId& table) {
  const auto holds = [&](const std::string& source) {
    return !database.run("SELECT 1 FROM " + source, {table}).empty();
  };
  if (holds("live_tables WHERE id = $1")) return TableFate::live;
  if (holds("set_aside_tables WHERE id = $1")) return TableFate::set_aside;
  for (const Text& packed : database.query<Text>("SELECT parcel FROM outbox WHERE table_id = $1", {table})) {
    const ResultBatch batch = unpack_batch(packed);
    if (!batch.replay) continue;
    const auto has_rank = [](const core::SeatResult& result) { return result.rank.has_value(); };
    return std::ranges::any_of(batch.results, has_rank) ? TableFate::finished : TableFate::ended;
  }
  if (holds("results WHERE table_id = $1 AND rank IS NOT NULL")) return TableFate::finished;
  return std::nullopt;
}

}  // namespace

std::vector<LiveTable> live_tables(Admin& admin) {
  std::vector<LiveTable> tables;
  if (admin.has_spool()) {
    tables = select_live(admin, admin.spool());
    if (admin.spool_has_the_tables() && !tables.empty()) return tables;
  }
  Database& database = admin.main();
  std::ranges::move(select_live(admin, database), std::back_inserter(tables));
  if (admin.on_postgres() && !admin.spool_has_the_tables() && database.run("SELECT 1 FROM nodes").empty()) {
    admin.options().log(
        {.level = Level::warning,
         .message = "a single server's live tables are in its data directory, and this one has no spool in use"});
  }
  return tables;
}

std::vector<LiveTable> set_aside_tables(Admin& admin) {
  std::vector<LiveTable> tables;
  for (const auto& [id, game, mode, code, seated, opened_at, cause] :
       admin.live().query<Text, Text, Text, std::optional<Text>, Text, core::Instant, Text>(
           "SELECT id, game, mode, code, seated, opened_at, cause FROM set_aside_tables WHERE ending = 0 "
           "ORDER BY opened_at, id")) {
    tables.push_back({id, game, mode, code, split_ids(seated), "", opened_at, Stuck{Stuck::Cause::unplayable}, cause});
  }
  return tables;
}

LiveTable find_live_table(Admin& admin, const std::string& id_or_code) {
  const std::string code = normalise_code(id_or_code);
  const auto look = [&](Database& database) {
    const std::vector<LiveTable> found =
        select_live(admin, database, "WHERE t.id = $1 OR code = $2", {id_or_code, code});
    return found.empty() ? std::nullopt : std::optional(found.front());
  };
  const std::vector<LiveTable> set_aside = set_aside_tables(admin);
  if (const auto found = std::ranges::find(set_aside, id_or_code, &LiveTable::id); found != set_aside.end())
    return *found;
  if (const std::optional<LiveTable> found = spool_or_main(admin, look)) return *found;
  // Last, since a live table may have been given its code since.
  const auto found = std::ranges::find_if(set_aside, [&](const LiveTable& table) { return table.code == code; });
  if (found == set_aside.end()) throw no_live_table();
  return *found;
}

std::map<core::TableId, std::string> headers_of(Admin& admin, const std::vector<core::TableId>& tables) {
  std::map<core::TableId, std::string> headers;
  for (auto& [id, header] :
       admin.live().query<Text, Text>(batch_of_ids(tables),
                                      "SELECT t.id, header FROM batch JOIN live_tables t ON t.id = batch.id UNION ALL "
                                      "SELECT t.id, header FROM batch JOIN set_aside_tables t ON t.id = batch.id")) {
    headers[id] = std::move(header);
  }
  return headers;
}

std::optional<core::StoredTable> stored_table(Admin& admin, const core::TableId& table) {
  const auto found = read_live_tables(admin.live(), "FROM live_tables WHERE id = $1", {table});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void order_start(Admin& admin, const LiveTable& table, std::size_t bots) {
  Database& database = admin.main();
  Transaction transaction(database);
  post_control_event(database, {ControlKind::start_table, table.id, std::to_string(bots)}, wall_clock());
  admin.audit(database, {"table_started", table.id, table.code.value_or(""), ObjectText().add("bots", bots).take()});
  transaction.commit();
}

void order_end(Admin& admin, const LiveTable& table) {
  const auto mark = [&](Database& database) {
    Transaction transaction(database);
    const Row id{table.id};
    if (database.run("UPDATE live_tables SET ending = 1 WHERE id = $1 RETURNING 1", id).empty() &&
        database.run("UPDATE set_aside_tables SET ending = 1 WHERE id = $1 AND ending = 0 RETURNING 1", id).empty()) {
      return false;
    }
    admin.audit(database, {"table_ended", table.id, table.code.value_or("")});
    notify::send(database, no_node, {notify::posted});
    transaction.commit();
    return true;
  };
  if (!spool_or_main(admin, mark)) throw no_live_table();
}

TableFate fate_of(Admin& admin, const core::TableId& table) try {
  return spool_or_main(admin, [&](Database& database) { return fate_in(database, table); }).value_or(TableFate::ended);
} catch (const Unreachable&) {
  if (!admin.spool_has_the_tables()) throw;
  return TableFate::ended;  // With a result, it would be waiting in the spool.
}

void report_stuck(Admin& admin, const std::vector<StuckReport>& reports) {
  Batch cleared("id text, epoch bigint");
  Batch found("id text, epoch bigint, cause text, since bigint, awaited bigint");
  for (const auto& [table, epoch, stuck] : reports) {
    cleared.add(table, epoch);
    if (stuck) found.add(table, epoch, Text(name_of(stuck->cause)), stuck->since, bits_of(stuck->awaited));
  }
  Database& database = admin.live();
  Transaction transaction(database);
  database.lock(lock_key::stuck_tables);
  database.run(cleared, "DELETE FROM stuck_tables WHERE (id, epoch) IN (SELECT id, epoch FROM batch)");
  // What was left by a server that has stopped.
  database.run(
      "DELETE FROM stuck_tables WHERE NOT EXISTS "
      "(SELECT 1 FROM live_tables t WHERE t.id = stuck_tables.id AND t.epoch <= stuck_tables.epoch)");
  database.insert("stuck_tables", found, "ON CONFLICT DO NOTHING");
  transaction.commit();
}

}  // namespace weiqian::store
