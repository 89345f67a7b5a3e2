#include "tests/simulation/storage/cluster_store.hpp"

#include <algorithm>

namespace weiqian::simulation {

core::StoredTable MemoryCluster::with_people(const core::TableId& table) const {
  core::StoredTable stored = live.at(table);
  for (const auto& [player, place] : places_) {
    if (place.table == table && players.contains(player)) stored.people.push_back(players.at(player));
  }
  return stored;
}

core::SyncReply MemoryCluster::sync(const core::SyncRequest& request) {
  core::SyncReply reply;
  if (!caller->left) {
    hooks_.before_renewal();
    renew_lease(request.load);
    reply.lease = lease;
    reply.short_lease = short_lease;
    reply.member_since = nodes_.at(caller->id).joined_at;
    watch_other_nodes(reply);
    settle_tickets(request);
    run_queues(request, reply);
    for (const auto& [table, holding] : holdings_) {
      if (holding.assigned && holding.node == caller->id) reply.assigned.push_back(with_people(table));
    }
    reply.assigned = as_read(std::move(reply.assigned));
  }
  report_tickets(request, reply);
  if (request.wants_offers) reply.offers = offers_elsewhere();
  return reply;
}

void MemoryCluster::renew_lease(std::size_t load) {
  const Instant now = simulator_.now();
  if (!std::exchange(caller->joined, true)) {
    for (auto& [id, node] : nodes_) {
      if (node.url == caller->url) node.lease_until = lease_given_up;
    }
  }
  connected_at_.try_emplace(caller->id, now);
  last_renewals_[caller->id] = now;
  Node& node = nodes_.try_emplace(caller->id, Node{.joined_at = now}).first->second;
  const bool unbroken = node.renewed_at > std::max(now - lease / 2, restarted_at_);
  node = {caller->url, load, now, unbroken ? node.steady_since : now, now + lease, now + short_lease, node.joined_at};
}

bool MemoryCluster::seems_dead(int id) const {
  const Instant now = simulator_.now();
  const Node& node = nodes_.at(id);
  if (node.lease_until == lease_given_up) return true;
  if (now - nodes_.at(caller->id).steady_since < lease) return false;
  if (node.lease_until < now) return true;
  return std::ranges::all_of(nodes_, [](const auto& other) { return other.second.short_lease_until.has_value(); }) &&
         *node.short_lease_until < now && !connected_at_.contains(id) && connected_at_.at(caller->id) < node.renewed_at;
}

void MemoryCluster::watch_other_nodes(core::SyncReply& reply) {
  for (const auto& [id, node] : std::map(nodes_)) {
    if (!seems_dead(id)) {
      if (simulator_.now() - node.renewed_at > 500ms) reply.overdue.insert(node.url);
      continue;
    }
    const bool early = node.lease_until >= simulator_.now();
    require(!early || node.renewed_at >= restarted_at_, "a restart of the database cuts no lease short", node.url);
    if (!share_out(id).empty()) simulator_.note(early ? "takeovers within the lease" : "takeovers", node.url);
    drop_tickets_and_claims(id);
  }
}

void MemoryCluster::database_restarted() {
  restarted_at_ = simulator_.now();
  connected_at_.clear();
}

int MemoryCluster::least_loaded(int except, int favoured) const {
  std::tuple least(SIZE_MAX, true, 0);
  for (const auto& [id, node] : nodes_) {
    if (id == except || node.renewed_at + (node.lease_until - node.renewed_at) / 2 <= simulator_.now()) continue;
    std::size_t load = node.load;
    for (const auto& [table, holding] : holdings_) load += holding.assigned && holding.node == id ? 1 : 0;
    least = std::min(least, {id == favoured ? load - load / 8 : load, id != favoured, id});
  }
  return std::get<2>(least);
}

std::vector<core::TableLocation> MemoryCluster::share_out(int from) {
  std::vector<core::TableLocation> locations;
  for (auto& [table, holding] : holdings_) {
    if (holding.node != from) continue;
    holding.node = least_loaded(from);
    holding.assigned = true;
    ++live.at(table).epoch;
    locations.push_back(location(table));
  }
  nodes_.erase(from);
  hooks_.tell_others(core::control::ClusterChanged{});
  return locations;
}

std::vector<SingleStore::Lease> MemoryCluster::leases() const {
  std::vector<Lease> held;
  for (const auto& [id, node] : nodes_) {
    if (node.lease_until != lease_given_up) held.push_back({id, node.url, node.lease_until});
  }
  return held;
}

void MemoryCluster::void_lease(int node) { nodes_.at(node).lease_until = lease_given_up; }

void MemoryCluster::drop_tickets_and_claims(int node) {
  std::erase_if(places_, [&](const auto& entry) { return entry.second.node == node; });
}

std::vector<core::TableLocation> MemoryCluster::hand_over() {
  caller->left = true;
  drop_tickets_and_claims(caller->id);
  if (least_loaded(caller->id) == 0) {
    if (nodes_.contains(caller->id)) nodes_.at(caller->id).lease_until = lease_given_up;
    return {};
  }
  std::vector<core::TableLocation> locations = share_out(caller->id);
  if (!locations.empty()) simulator_.note("hand-overs", caller->url);
  return locations;
}

bool MemoryCluster::is_safe_from_takeover(const Member& member) const {
  const auto node = nodes_.find(member.id);
  return node != nodes_.end() && node->second.short_lease_until >= simulator_.now() &&
         node->second.lease_until >= simulator_.now();
}

bool MemoryCluster::has_lease(const Member& member) const {
  const auto renewal = last_renewals_.find(member.id);
  return renewal != last_renewals_.end() && renewal->second + lease >= simulator_.now();
}

}  // namespace weiqian::simulation
