#include "server/store/cluster/clustered_store.hpp"

#include <fmt/format.h>

#include "server/store/cluster/fence.hpp"
#include "server/store/cluster/places.hpp"
#include "server/store/cluster/queue.hpp"
#include "server/store/cluster/rematches.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/tables/live_tables.hpp"
#include "server/store/repositories/tables/set_aside.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {

core::WriteOutcome ClusteredStore::commit(const Writes& writes, Route route, core::Instant now) try {
  token_.take();
  if (token_.write_at_once(writes, moves())) return {};
  Transaction transaction(database());
  cluster::Admitted admitted = cluster::admit_writes(database(), self_, token_, writes);
  write_live_tables(database(), self_.id, moves(), admitted.writes, now);
  core::WriteOutcome outcome = write_results(admitted.writes, route, now);
  cluster::write_seats(database(), admitted.writes);
  cluster::write_rematches(database(), admitted.writes);
  cluster::summon_players(database(), self_, admitted.writes);
  transaction.commit();
  token_.note(admitted.writes);
  self_.endings.note(admitted.writes);
  outcome.fenced = std::move(admitted.fenced);
  return outcome;
} catch (const std::exception&) {
  token_.drop();
  throw;
}

std::vector<std::optional<core::SignIn>> ClusteredStore::sign_in(const std::vector<core::TokenHash>& tokens,
                                                                 core::Instant now) {
  std::vector<std::optional<core::SignIn>> answers = SqlStore::sign_in(tokens, now);
  for (std::optional<core::SignIn>& answer : answers) {
    // One that will be refused must not displace the player's connection.
    if (answer && answer->expired && !answer->profile.tournament && !find_seat(answer->profile.id)) answer.reset();
  }
  std::map<core::PlayerId, std::vector<core::SignIn*>> by_player;
  for (std::optional<core::SignIn>& answer : answers) {
    if (answer && !answer->profile.banned) by_player[answer->profile.id].push_back(&*answer);
  }
  if (by_player.empty()) return answers;
  Batch counts("id text, count bigint");
  for (const auto& [player, its_answers] : by_player) counts.add(player, its_answers.size());

  Transaction transaction(database());
  database().run(counts, "SELECT 1 FROM batch JOIN players p ON p.id = batch.id" + database().locking_rows("p.id"));
  std::vector<std::string> news;
  for (auto& [player, number] :
       database().query<Text, std::int64_t>(counts,
                                            "UPDATE players p SET sign_ins = sign_ins + batch.count FROM batch "
                                            "WHERE p.id = batch.id RETURNING p.id, sign_ins - batch.count")) {
    for (core::SignIn* answer : by_player.at(player)) answer->number = ++number;
    news.push_back(fmt::format("{} {} {}", notify::signed_in, player, number));
  }
  // A ticket goes with its connection, and a node that is dead or frozen cannot say so. Were the ticket matched
  // later, the player would not hear of the table, and would forfeit.
  database().run(counts, "DELETE FROM places WHERE kind = 'ticket' AND player IN (SELECT id FROM batch)");
  for (const auto& [player, place] : cluster::find_places(database(), self_, counts)) {
    if (place.kind == cluster::Place::Kind::ticket) continue;
    for (core::SignIn* answer : by_player.at(player)) {
      answer->seat = place.table;
      answer->seat_is_claim = place.kind == cluster::Place::Kind::claim;
    }
  }
  notify::send(database(), self_.id, news);
  transaction.commit();
  return answers;
}

void ClusteredStore::write_erasure(const core::PlayerId& player) {
  SqlStore::write_erasure(player);
  database().run("DELETE FROM places WHERE player = $1", {player});
  post_control_event(database(), {.kind = ControlKind::removed, .player = player, .origin = self_.id}, wall_clock());
}

void ClusteredStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  token_.forget(table);
  Transaction transaction(database());
  database().lock(self_.id);
  if (!set_table_aside(database(), self_.id, table, epoch, cause)) return;
  for (const std::string holder : {"places", "assignments", "rematches"}) {
    database().run("DELETE FROM " + holder + " WHERE table_id = $1", {table});
  }
  transaction.commit();
}

core::FoundTable ClusteredStore::find_table(const core::TableId& table) {
  const std::optional<core::TableLocation> live = cluster::find_live_table(database(), self_, table);
  return live ? *live : SqlStore::find_table(table);
}

/// Work done on everybody's behalf must not cost this node its lease when it fails.
void ClusteredStore::for_the_cluster(const char* what, const std::function<void()>& duty) {
  try {
    duty();
  } catch (const Unreachable&) {
    throw;
  } catch (const std::exception& error) {
    faults_.error(fmt::format("{} failed, and will be tried again: {}", what, error.what()));
  }
}

core::SyncReply ClusteredStore::sync(const core::SyncRequest& request) {
  core::SyncReply reply;
  bool expects_tables = false;
  if (!self_.left) {
    const cluster::Renewal renewal = cluster::renew_lease(database(), self_, request.load);
    reply.lease = self_.lease;
    reply.short_lease = self_.short_lease();
    reply.member_since = renewal.member_since;
    const bool took_over = watch_other_nodes(renewal, reply);
    const bool matched = (renewal.anybody_waits || !request.tickets.empty()) && run_queues(request, reply);
    expects_tables = renewal.has_assignments || took_over || matched;
  }
  // In this order, so that the table of a player reported seated here is listed too.
  cluster::report_tickets(database(), self_, request, reply);
  if (request.wants_offers) reply.offers = cluster::read_offers(database(), self_);
  if (!self_.left && (expects_tables || !reply.seated.empty())) reply.assigned = read_assigned();
  return reply;
}

/// Returns whether it took one over.
bool ClusteredStore::watch_other_nodes(const cluster::Renewal& renewal, core::SyncReply& reply) {
  if (renewal.url_is_shared) {
    faults_.error(fmt::format(
        "another node is at {} too, so players cannot find their tables; give each node its own --public-url",
        self_.url));
  }
  bool any_taken = false;
  for (const cluster::OverdueNode& node : renewal.overdue) {
    bool taken = false;
    if (node.dead) for_the_cluster("a takeover", [&] { taken = cluster::take_over(database(), self_, node, log()); });
    if (!taken) reply.overdue.insert(node.url);
    any_taken = any_taken || taken;
  }
  return any_taken;
}

/// Returns whether any ticket went.
bool ClusteredStore::run_queues(const core::SyncRequest& request, core::SyncReply& reply) {
  bool any_went = false;
  for (const auto& queue : cluster::settle_tickets(database(), self_, request)) {
    std::size_t went = 0;
    for_the_cluster("running the queue", [&] { went = cluster::run_queue(database(), self_, queue.second, request); });
    if (went < queue.second.size()) reply.waiting_by_game[queue.first] = queue.second.size() - went;
    any_went = any_went || went > 0;
  }
  return any_went;
}

/// A table that has been listed once stays listed, since that is how the core knows not to rebuild it a second time.
std::vector<core::StoredTable> ClusteredStore::read_assigned() {
  // The loop rebuilds these in one turn, while its other tables wait.
  constexpr int new_tables_per_sync = 500;
  std::vector<core::StoredTable> tables =
      read_live_tables(database(),
                       "FROM live_tables WHERE id = ANY (ARRAY("
                       "SELECT listed FROM unnest(string_to_array($2, ' ')) listed "
                       "WHERE (SELECT node FROM assignments WHERE table_id = listed) = $1 UNION ALL "
                       "(SELECT table_id FROM assignments WHERE node = $1 "
                       "AND table_id NOT IN (SELECT unnest(string_to_array($2, ' '))) LIMIT $3)))",
                       {self_.id, join_ids(listed_), new_tables_per_sync});
  listed_.clear();
  for (const core::StoredTable& table : tables) listed_.push_back(table.id);
  read_people(tables);
  return tables;
}

/// News of a player reaches only the nodes that are running, and concerns only the tables that they have then.
void ClusteredStore::read_people(std::vector<core::StoredTable>& tables) {
  std::map<core::TableId, core::StoredTable*> by_id;
  for (core::StoredTable& table : tables) by_id[table.id] = &table;
  Batch players("id text");
  std::map<core::PlayerId, core::TableId> table_of;
  for (const auto& [player, table] : database().query<Text, Text>(
           batch_of_ids(listed_), "SELECT player, table_id FROM batch JOIN places ON table_id = batch.id")) {
    players.add(player);
    table_of[player] = table;
  }
  for (auto& [id, player] : find_players(database(), players, "JOIN players p ON p.id = batch.id")) {
    by_id.at(table_of.at(id))->people.push_back(std::move(player.profile));
  }
}

std::optional<core::TableLocation> ClusteredStore::find_code(const std::string& code) {
  return cluster::find_code(database(), self_, code);
}

std::optional<core::TableLocation> ClusteredStore::find_seat(const core::PlayerId& player) {
  for (const auto& [id, place] : cluster::find_places(database(), self_, Batch("id text", {{player}}))) {
    if (place.kind == cluster::Place::Kind::seat) return place.table;
  }
  return std::nullopt;
}

std::optional<core::StoredRules> ClusteredStore::find_rules(const core::TableId& table) {
  const auto rows = database().query<Text, Text>(
      "SELECT game, source FROM live_tables JOIN rulesets ON hash = rules_hash WHERE id = $1", {table});
  if (rows.empty()) return std::nullopt;
  const auto& [game, source] = rows.front();
  return core::StoredRules{game, source};
}

core::Cooldown ClusteredStore::cooldown_of(const core::PlayerId& player) {
  const auto found = find_players(database(), Batch("id text", {{player}}), "JOIN players p ON p.id = batch.id");
  return found.empty() ? core::Cooldown() : found.begin()->second.profile.cooldown;
}

core::Claim ClusteredStore::claim_seat(const core::PlayerId& player, const core::TableId& table,
                                       const std::optional<std::string>& new_code) {
  return cluster::claim_seat(database(), self_, player, table, new_code);
}

void ClusteredStore::release_claim(const core::PlayerId& player, const core::TableId& table) {
  database().run("DELETE FROM places WHERE player = $1 AND kind = 'claim' AND table_id = $2", {player, table});
}

std::optional<core::TableLocation> ClusteredStore::claim_rematch(const core::TableId& finished,
                                                                 const core::TableId& table) {
  return cluster::claim_rematch(database(), self_, finished, table);
}

std::vector<core::TableLocation> ClusteredStore::hand_over() { return cluster::hand_over(database(), self_, log()); }

}  // namespace weiqian::store
