#include "server/store/cluster/queue.hpp"

#include <algorithm>
#include <set>

#include "server/store/cluster/places.hpp"
#include "server/store/cluster/table_placer.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store::cluster {
namespace {

void store_fresh_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request) {
  std::map<core::PlayerId, const core::Ticket*> fresh;
  for (const core::SyncRequest::Held& held : request.tickets) {
    if (held.fresh) fresh[held.ticket.player] = &held.ticket;
  }
  Batch tickets("player text, game text, name text, size bigint, waited bigint");
  for (const auto& [player, ticket] : fresh) {
    tickets.add(player, ticket->game, ticket->name, ticket->size, ticket->waited);
  }
  // The comma carries on the WITH clause that defines `batch`.
  database.run(tickets,
               ", games AS (INSERT INTO queues SELECT DISTINCT game FROM batch ORDER BY 1 ON CONFLICT DO NOTHING) "
               "INSERT INTO places (player, kind, node, since, game, name, size) "
               "SELECT player, 'ticket', $1, clock_ms() - waited, game, name, size FROM batch" +
                   std::string(replacing_place) +
                   "places.kind = 'ticket' OR "
                   "(places.kind = 'claim' AND (places.node = $1 OR places.since <= clock_ms() - $2))",
               {self.id, claim_life});
}

/// Tickets are read without locks, since most plans leave them alone. This locks the game's queue and the tickets that
/// the plan uses, and takes out of it whatever rests on a ticket that has changed since. Returns the tickets' nodes.
std::set<NodeId> secure_plan(Database& database, const std::vector<core::Ticket>& tickets, core::QueuePlan& plan) {
  std::set<core::PlayerId> used(plan.unmatched.begin(), plan.unmatched.end());
  for (const auto& table : plan.tables) used.insert(table.header.seated.begin(), table.header.seated.end());
  Batch wanted("player text, game text, size bigint, waited bigint");
  for (const core::Ticket& ticket : tickets) {
    if (used.contains(ticket.player)) wanted.add(ticket.player, ticket.game, ticket.size, ticket.waited);
  }
  std::set<core::PlayerId> held;
  std::set<NodeId> nodes;
  for (const auto& [player, node] : database.query<Text, NodeId>(
           wanted,
           "SELECT p.player, p.node FROM batch JOIN places p USING (player) WHERE p.game = batch.game "
           "AND p.size = batch.size AND greatest(clock_ms() - since, 0) >= waited "
           "AND EXISTS (SELECT 1 FROM queues WHERE game = $1 FOR UPDATE SKIP LOCKED) FOR UPDATE OF p SKIP LOCKED",
           {tickets.front().game})) {
    held.insert(player);
    nodes.insert(node);
  }
  const auto gone = [&](const core::PlayerId& player) { return !held.contains(player); };
  std::erase_if(plan.unmatched, gone);
  std::erase_if(plan.tables, [&](const auto& table) { return std::ranges::any_of(table.header.seated, gone); });
  return nodes;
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
  add_seats(database, all);
  return seated;
}

}  // namespace

Queues settle_tickets(Database& database, const LocalNode& self, const core::SyncRequest& request) {
  store_fresh_tickets(database, self, request);
  std::set<core::PlayerId> kept;
  for (const core::SyncRequest::Held& held : request.tickets) kept.insert(held.ticket.player);
  Queues queues;
  Batch withdrawn("id text");
  for (const auto& [player, node, game, name, size, waited] :
       database.query<Text, NodeId, Text, Text, std::size_t, Duration>(
           "SELECT player, node, game, name, size, greatest(clock_ms() - since, 0) FROM places WHERE kind = 'ticket' "
           "AND (node = $1 OR node = ANY (ARRAY(SELECT id FROM nodes WHERE lease_until > clock_ms()))) "
           "ORDER BY since, player",
           {self.id})) {
    if (node == self.id && !kept.contains(player)) {
      withdrawn.add(player);
    } else {
      queues[game].push_back({player, name, game, size, waited});
    }
  }
  database.run(withdrawn, "DELETE FROM places WHERE kind = 'ticket' AND node = $1 AND player IN (SELECT id FROM batch)",
               {self.id});
  return queues;
}

std::size_t run_queue(Database& database, const LocalNode& self, const std::vector<core::Ticket>& tickets,
                      const core::SyncRequest& request) {
  core::QueuePlan plan = request.plan(tickets);
  const auto nothing_to_do = [&] { return plan.tables.empty() && plan.unmatched.empty(); };
  if (nothing_to_do()) return 0;
  Transaction transaction(database);
  const std::set<NodeId> holders = secure_plan(database, tickets, plan);
  if (nothing_to_do()) return 0;

  // The ticket that completes a match is most often this node's, and its player then need not move.
  TablePlacer placer(database, no_node, self.id);
  if (placer.empty()) return 0;
  database.run(batch_of_ids(plan.unmatched), "DELETE FROM places WHERE player IN (SELECT id FROM batch)");
  const std::size_t seated = open_tables(database, placer, std::move(plan.tables));
  placer.assign(database, self.id);
  if (holders != std::set{self.id}) notify::send(database, self.id, {notify::changed});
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
