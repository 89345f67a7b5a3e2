#include "server/store/cluster/queue.hpp"

#include <algorithm>
#include <set>

#include "server/store/cluster/leases.hpp"
#include "server/store/cluster/places.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/tables/live_tables.hpp"

namespace weiqian::store::cluster {
namespace {

constexpr std::string_view live_tickets =
    "FROM places WHERE kind = 'ticket' AND node = ANY (ARRAY(SELECT id FROM nodes WHERE lease_until > clock_ms()))";

std::vector<core::Ticket> read_tickets(Database& database, const std::string& game) {
  std::vector<core::Ticket> tickets;
  for (const auto& [player, name, size, waited] : database.query<Text, Text, std::size_t, Duration>(
           "SELECT player, name, size, greatest(clock_ms() - since, 0) " + std::string(live_tickets) +
               " AND game = $1 ORDER BY since, player",
           {game})) {
    tickets.push_back({player, name, game, size, waited});
  }
  return tickets;
}

/// Tickets are read without locks, since most plans leave them alone. This locks those that the plan uses, and takes
/// out of it whatever rests on a ticket that has changed since.
void secure_plan(Database& database, const std::vector<core::Ticket>& tickets, core::QueuePlan& plan) {
  std::set<core::PlayerId> used(plan.unmatched.begin(), plan.unmatched.end());
  for (const auto& table : plan.tables) used.insert(table.header.seated.begin(), table.header.seated.end());
  Batch wanted("player text, game text, size bigint, waited bigint");
  for (const core::Ticket& ticket : tickets) {
    if (used.contains(ticket.player)) wanted.add(ticket.player, ticket.game, ticket.size, ticket.waited);
  }
  const auto locked =
      database.query<Text>(wanted,
                           "SELECT p.player FROM batch JOIN places p USING (player) WHERE p.game = batch.game "
                           "AND p.size = batch.size AND greatest(clock_ms() - since, 0) >= waited "
                           "FOR UPDATE OF p SKIP LOCKED");
  const std::set held(locked.begin(), locked.end());
  const auto gone = [&](const core::PlayerId& player) { return !held.contains(player); };
  std::erase_if(plan.unmatched, gone);
  std::erase_if(plan.tables, [&](const auto& table) { return std::ranges::any_of(table.header.seated, gone); });
}

/// Returns how many players were seated.
std::size_t open_tables(Database& database, TablePlacer& placer, std::vector<core::QueuePlan::NewTable> tables) {
  std::vector<core::TableWrite> writes;
  writes.reserve(tables.size());
  std::map<NodeId, Writes> by_node;
  Writes all;
  std::size_t seated = 0;
  for (core::QueuePlan::NewTable& table : tables) {
    seated += table.header.seated.size();
    writes.push_back({.id = table.id, .epoch = 1, .header = std::move(table.header)});
    by_node[placer.place(table.id).first].push_back(&writes.back());
    all.push_back(&writes.back());
  }
  for (const auto& [node, its_writes] : by_node) write_headers(database, node, its_writes, wall_clock());
  write_seats(database, all);
  return seated;
}

}  // namespace

void settle_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request) {
  std::vector<core::PlayerId> kept;
  std::map<core::PlayerId, const core::Ticket*> fresh;
  std::set<std::string> games;
  for (const core::SyncRequest::Held& held : request.tickets) {
    kept.push_back(held.ticket.player);
    if (!held.fresh) continue;
    fresh[held.ticket.player] = &held.ticket;
    games.insert(held.ticket.game);
  }
  const auto withdraw_others = [&] {
    database.run(
        "DELETE FROM places WHERE kind = 'ticket' AND node = $1 "
        "AND player NOT IN (SELECT unnest(string_to_array($2, ' ')))",
        {self.id, join_ids(kept)});
  };
  if (fresh.empty()) return withdraw_others();

  Batch tickets("player text, game text, name text, size bigint, waited bigint");
  for (const auto& [player, ticket] : fresh)
    tickets.add(player, ticket->game, ticket->name, ticket->size, ticket->waited);
  Transaction transaction(database);
  withdraw_others();
  database.run(batch_of_ids(games), "INSERT INTO queues SELECT id FROM batch ON CONFLICT DO NOTHING");
  database.run(tickets,
               "INSERT INTO places (player, kind, node, since, game, name, size) "
               "SELECT player, 'ticket', $1, clock_ms() - waited, game, name, size FROM batch" +
                   std::string(replacing_place) +
                   "places.kind = 'ticket' OR "
                   "(places.kind = 'claim' AND (places.node = $1 OR places.since <= clock_ms() - $2))",
               {self.id, claim_life});
  transaction.commit();
}

std::map<std::string, std::size_t> count_waiting(Database& database) {
  std::map<std::string, std::size_t> waiting;
  for (const auto& [game, count] :
       database.query<Text, std::size_t>("SELECT game, count(*) " + std::string(live_tickets) + " GROUP BY game")) {
    waiting[game] = count;
  }
  return waiting;
}

std::size_t run_queue(Database& database, const LocalNode& self, const std::string& game,
                      const core::SyncRequest& request) {
  Transaction transaction(database);
  if (database.run("SELECT 1 FROM queues WHERE game = $1 FOR UPDATE SKIP LOCKED", {game}).empty()) return 0;
  const std::vector<core::Ticket> tickets = read_tickets(database, game);
  if (tickets.empty()) return 0;
  core::QueuePlan plan = request.plan(tickets);
  secure_plan(database, tickets, plan);
  if (plan.tables.empty() && plan.unmatched.empty()) return 0;

  TablePlacer placer(database, no_node);
  if (placer.empty()) return 0;
  database.run(batch_of_ids(plan.unmatched), "DELETE FROM places WHERE player IN (SELECT id FROM batch)");
  const std::size_t seated = open_tables(database, placer, std::move(plan.tables));
  placer.assign(database, self.id);
  transaction.commit();
  return seated + plan.unmatched.size();
}

void report_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request,
                    core::SyncReply& reply) {
  Batch players = batch_of_ids(request.cancelling);
  for (const core::SyncRequest::Held& held : request.tickets) players.add(held.ticket.player);
  const std::map<core::PlayerId, Place> places = find_places(database, self, players);
  for (const auto& [player, place] : places) {
    if (place.kind == Place::Kind::seat) reply.seated.emplace(player, place.table);
  }
  for (const core::SyncRequest::Held& held : request.tickets) {
    const auto found = places.find(held.ticket.player);
    // A reservation is about to be a seat, so `no_match` would mislead.
    const bool waits =
        found != places.end() &&
        (found->second.reserved || (found->second.kind == Place::Kind::ticket && found->second.holder == self.id));
    if (!waits && !reply.seated.contains(held.ticket.player)) reply.unmatched.push_back(held.ticket.player);
  }
}

}  // namespace weiqian::store::cluster
