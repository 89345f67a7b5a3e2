#include "server/store/cluster/leases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "server/store/cluster/table_placer.hpp"

namespace weiqian::store::cluster {
namespace {

/// Keeps each statement well inside its timeout, however many tables a node has.
constexpr std::size_t tables_per_statement = 1000;
/// A node that is well renews twice in this time.
constexpr Duration overdue_after{500};

/// The caller holds the node's lock and its row.
std::vector<core::TableLocation> share_out(Database& database, NodeId self, NodeId from, TablePlacer& placer,
                                           const LogSink& log) {
  MoveLog(from, log).fold_all(database);
  std::vector<core::TableLocation> locations;
  const auto tables = database.query<Text>("SELECT id FROM live_tables WHERE node = $1", {from});
  for (auto table = tables.begin(); table != tables.end();) {
    Batch owners("id text, node bigint");
    for (; table != tables.end() && owners.rows().size() < tables_per_statement; ++table) {
      auto [node, url] = placer.place(*table);
      owners.add(*table, node);
      locations.push_back({*table, std::move(url)});
    }
    database.run(owners,
                 "UPDATE live_tables SET node = batch.node, epoch = epoch + 1 FROM batch "
                 "WHERE live_tables.id = batch.id");
    placer.assign(database, self);
  }
  database.run("DELETE FROM nodes WHERE id = $1", {from});
  return locations;
}

void drop_tickets_and_claims(Database& database, NodeId node) {
  database.run("DELETE FROM places WHERE kind = 'ticket' AND node = $1", {node});
  database.run("DELETE FROM places WHERE kind = 'claim' AND node = $1", {node});
}

/// The sessions of a process that has died end at once. So do everybody's when the database or a pooler restarts, and
/// then the first node to be back must not judge the rest. So this session must have outlasted the other node's.
bool has_lost_its_sessions(Database& database, NodeId node, core::Instant renewed_at) {
  return database
      .query<bool>(
          "SELECT current_setting('weiqian.connected_at')::bigint < $2 "
          "AND NOT EXISTS (SELECT 1 FROM pg_stat_activity WHERE application_name = $1)",
          {session_name(node), renewed_at})
      .at(0);
}

/// Fills in what concerns the other nodes. Unless this one is `steady`, it takes for dead only those that have given
/// up.
void judge_others(Database& database, const LocalNode& self, core::Instant now, bool steady, Renewal& renewal) {
  const auto others = database.query<NodeId, Text, core::Instant, core::Instant, std::optional<core::Instant>>(
      "SELECT id, url, renewed_at, lease_until, short_lease_until FROM nodes WHERE id <> $1", {self.id});
  // A node of release 1.0.0 would start a table's clock while its players might still be at its last node.
  const bool all_have_short_leases =
      std::ranges::all_of(others, [](const auto& node) { return std::get<4>(node).has_value(); });
  for (const auto& [id, url, renewed_at, lease_until, short_lease_until] : others) {
    if (url == self.url && lease_until > now) renewal.url_is_shared = true;
    if (now - renewed_at <= overdue_after && lease_until >= now) continue;
    bool dead = lease_until == core::Instant() || (steady && lease_until < now);
    if (!dead && steady && all_have_short_leases && *short_lease_until < now) {
      dead = has_lost_its_sessions(database, id, renewed_at);
    }
    renewal.overdue.push_back({id, url, lease_until, dead});
  }
}

}  // namespace

Renewal renew_lease(Database& database, LocalNode& self, std::size_t load) {
  if (!self.joined) {
    database.run("UPDATE nodes SET lease_until = 0 WHERE url = $1 AND id <> $2", {self.url, self.id});
    self.joined = true;
  }
  // A gap in this node's renewals may have been the database's fault, and then the others could not renew either.
  // So it judges nobody until it has renewed steadily for a whole lease.
  const auto renewed = database.query<core::Instant, core::Instant, core::Instant, bool, bool, bool>(
      "INSERT INTO nodes (id, url, load, renewed_at, steady_since, lease_until, short_lease_until) "
      "SELECT $1, $2, $3, clock_ms(), clock_ms(), clock_ms() + $4, clock_ms() + $5 "
      "WHERE NOT EXISTS (SELECT 1 FROM single_server) ON CONFLICT (id) DO UPDATE SET "
      "load = $3, renewed_at = excluded.renewed_at, lease_until = excluded.lease_until, "
      "short_lease_until = excluded.short_lease_until, steady_since = CASE WHEN nodes.renewed_at > "
      "greatest(excluded.renewed_at - $4 / 2, extract(epoch FROM pg_postmaster_start_time()) * 1000) "
      "THEN nodes.steady_since ELSE excluded.renewed_at END "
      "RETURNING renewed_at, steady_since, joined_at, EXISTS (SELECT 1 FROM nodes other WHERE id <> $1 AND "
      "(url = $2 OR least(renewed_at + $6, lease_until) < nodes.renewed_at)), "
      "EXISTS (SELECT 1 FROM places WHERE kind = 'ticket'), EXISTS (SELECT 1 FROM assignments WHERE node = $1)",
      {self.id, self.url, load, self.lease, self.short_lease(), overdue_after});
  if (renewed.empty()) {
    const std::string cause = "a single server has taken the database while this node was away; stop that one first";
    self.give_up(cause);
    throw core::StoreError(cause);
  }
  const auto& [now, steady_since, joined_at, others_amiss, anybody_waits, has_assignments] = renewed.front();
  Renewal renewal{.member_since = joined_at, .anybody_waits = anybody_waits, .has_assignments = has_assignments};
  if (others_amiss) judge_others(database, self, now, now - steady_since >= self.lease, renewal);
  return renewal;
}

bool take_over(Database& database, const LocalNode& self, const OverdueNode& dead, const LogSink& log) {
  // The idle timeout has ended a frozen node's transactions by now, unless it froze while being sent a long answer.
  // One that still makes progress is spared: it may be a large takeover, which is why that node has not renewed.
  database.run(
      "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1 AND usename = current_user "
      "AND xact_start IS NOT NULL AND state_change < now() - $2 * interval '1 millisecond' / 2",
      {session_name(dead.id), self.lease});
  Transaction transaction(database);
  if (!database.query<bool>("SELECT pg_try_advisory_xact_lock($1)", {dead.id}).at(0)) return false;
  const Rows unrenewed = database.run("SELECT 1 FROM nodes WHERE id = $1 AND lease_until <= $2 FOR UPDATE SKIP LOCKED",
                                      {dead.id, dead.lease_until});
  if (unrenewed.empty()) return false;
  TablePlacer placer(database, dead.id);
  if (placer.empty()) return false;
  const std::size_t tables = share_out(database, self.id, dead.id, placer, log).size();
  drop_tickets_and_claims(database, dead.id);
  transaction.commit();
  log({.message =
           fmt::format("shared out {} tables left by {}", tables, dead.id == no_node ? "a single server" : dead.url)});
  return true;
}

std::vector<core::TableLocation> hand_over(Database& database, LocalNode& self, const LogSink& log) {
  self.left = true;
  Transaction transaction(database);
  database.lock(self.id);
  database.run("SELECT 1 FROM nodes WHERE id = $1 FOR UPDATE", {self.id});
  TablePlacer placer(database, self.id);
  std::vector<core::TableLocation> locations;
  if (placer.empty()) {
    database.run("UPDATE nodes SET lease_until = 0 WHERE id = $1", {self.id});
  } else {
    locations = share_out(database, self.id, self.id, placer, log);
  }
  drop_tickets_and_claims(database, self.id);
  transaction.commit();
  return locations;
}

}  // namespace weiqian::store::cluster
