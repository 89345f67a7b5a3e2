#include "tests/simulation/storage/cluster_store.hpp"

#include <algorithm>

namespace weiqian::simulation {

void MemoryCluster::settle_tickets(const core::SyncRequest& request) {
  std::set<core::PlayerId> kept;
  for (const auto& [ticket, fresh] : request.tickets) {
    kept.insert(ticket.player);
    const Place* place = place_of(ticket.player);
    if (fresh && (place == nullptr || place->kind == Place::Kind::ticket || place->node == caller->id)) {
      places_[ticket.player] = {Place::Kind::ticket, caller->id, simulator_.now() - ticket.waited, {}, {}, ticket};
    }
  }
  std::erase_if(places_, [&](const auto& entry) {
    return entry.second.kind == Place::Kind::ticket && entry.second.node == caller->id && !kept.contains(entry.first);
  });
}

void MemoryCluster::run_queues(const core::SyncRequest& request, core::SyncReply& reply) {
  std::map<std::string, std::vector<core::Ticket>> by_game;
  for (auto& [player, place] : places_) {
    const auto node = nodes_.find(place.node);
    if (place.kind != Place::Kind::ticket || node == nodes_.end() || node->second.lease_until <= simulator_.now())
      continue;
    place.ticket.waited = simulator_.now() - place.since;
    by_game[place.ticket.game].push_back(place.ticket);
  }
  for (auto& [game, tickets] : by_game) {
    std::ranges::stable_sort(tickets, std::greater(), &core::Ticket::waited);
    const core::QueuePlan plan = request.plan(tickets);
    std::size_t waiting = tickets.size() - plan.unmatched.size();
    const auto waits_elsewhere = [this](const core::PlayerId& player) { return places_.at(player).node != caller->id; };
    bool concerns_others = std::ranges::any_of(plan.unmatched, waits_elsewhere);
    for (const core::PlayerId& player : plan.unmatched) places_.erase(player);
    for (const auto& [id, header] : plan.tables) {
      holdings_[id] = {.node = least_loaded(0, caller->id), .assigned = true};
      concerns_others |= holdings_.at(id).node != caller->id || std::ranges::any_of(header.seated, waits_elsewhere);
      commit({{.id = id, .epoch = 1, .header = header}}, simulator_.now());
      for (const core::PlayerId& player : header.seated) seats_granted_.emplace(player, id);
      waiting -= header.seated.size();
    }
    if (waiting != 0) reply.waiting_by_game[game] = waiting;
    if (concerns_others) hooks_.tell_others(core::control::ClusterChanged{});
  }
}

std::vector<core::TableId> MemoryCluster::open_tables(const std::vector<Order>& orders, bool patient) {
  std::vector<core::TableId> open;
  for (const Order& order : orders) {
    if (!trace_tables({order.table}).empty()) {
      open.push_back(order.table);
      continue;
    }
    const int node = least_loaded(0);
    if (node == 0) continue;
    std::set<core::PlayerId> busy;
    bool waits = false;
    for (const core::PlayerId& player : order.players) {
      const Place* place = place_of(player);
      if (place == nullptr || place->kind != Place::Kind::seat) {
        places_[player] = {Place::Kind::claim, caller->id, simulator_.now(), order.table};
        seats_granted_.emplace(player, order.table);
        continue;
      }
      busy.insert(player);
      if (!holdings_.at(place->table).alone) continue;
      live.at(place->table).ending = true;
      hooks_.tell_all(core::control::EndTable{place->table});
      waits = patient;
    }
    if (waits) continue;
    const core::TableHeader header = order.header(busy);
    holdings_[order.table] = {.node = node, .assigned = true};
    commit({{.id = order.table, .epoch = 1, .header = header}}, simulator_.now());
    hooks_.tell_all(core::control::ClusterChanged{});
    hooks_.tell_all(core::control::Seated{location(order.table), header.seated});
    open.push_back(order.table);
  }
  return open;
}

void MemoryCluster::report_tickets(const core::SyncRequest& request, core::SyncReply& reply) const {
  const auto report_seat = [&](const core::PlayerId& player) {
    const Place* place = place_of(player);
    if (place != nullptr && place->kind == Place::Kind::seat) reply.seated[player] = location(place->table);
  };
  std::ranges::for_each(request.cancelling, report_seat);
  for (const auto& [ticket, fresh] : request.tickets) {
    report_seat(ticket.player);
    const Place* place = place_of(ticket.player);
    const bool waits = place != nullptr && place->kind == Place::Kind::ticket && place->node == caller->id;
    if (!waits && !reply.seated.contains(ticket.player)) reply.unmatched.push_back(ticket.player);
  }
}

}  // namespace weiqian::simulation
