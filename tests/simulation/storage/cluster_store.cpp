#include "tests/simulation/storage/cluster_store.hpp"

#include <algorithm>

namespace weiqian::simulation {
namespace {

using WriteKind = core::TableWrite::Kind;

constexpr Duration claim_life = 10s;
constexpr Instant lease_given_up{};

bool ends_table(const core::TableWrite& write) {
  return write.kind == WriteKind::archive || write.kind == WriteKind::discard;
}

}  // namespace

std::vector<core::StoredTable> SingleStore::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  std::vector<core::StoredTable> woken = MemoryStore::wake_tables(tables);
  for (const core::StoredTable& table : woken) simulator_.note("dormant tables woken", table.id);
  return woken;
}

core::WriteOutcome SingleStore::write(const std::vector<core::TableWrite>& tables, Instant now) {
  std::ranges::for_each(tables, hooks_.before_write);
  for (const core::TableWrite& write : tables) {
    for (const core::SeatResult& result : write.results) {
      const bool is_new = players.contains(result.player) && !seat_results.contains({write.id, result.seat});
      if (refusing_ && is_new) outbox_.emplace(write.id, result.player);
    }
  }
  core::WriteOutcome outcome = MemoryStore::write(tables, now);
  outcome.results_delivered = !refusing_;
  hooks_.after_commit(tables);
  return outcome;
}

void SingleStore::reset_password(const core::PlayerId& player, const std::string& hash) {
  for (auto& [username, account] : accounts) {
    if (account.player == player) account.password_hash = hash;
  }
  revoke_tokens(player, simulator_.now());
}

std::vector<core::control::Delivered> SingleStore::accept_results() {
  refusing_ = false;
  std::vector<core::control::Delivered> news;
  for (const auto& [table, player] : std::exchange(outbox_, {})) {
    simulator_.note("refused results stored later", table);
    news.push_back({table, {player}});
  }
  return news;
}

void SingleStore::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  if (aside.contains(table)) return;
  MemoryStore::set_aside(table, epoch, cause);
  if (aside.contains(table)) hooks_.after_setting_aside(table);
}

bool SingleStore::add_tournament(const core::StoredTournament& tournament) {
  if (!MemoryStore::add_tournament(tournament)) return false;
  tournament_written(tournament.heading.id);
  return true;
}

bool SingleStore::replace_tournament(const core::TournamentWrite& write, Instant now) {
  hooks_.before_tournament_write();
  if (!commit_tournament(write, now)) {
    simulator_.note("changes of a tournament that lost a race");
    return false;
  }
  tournament_written(write.tournament.heading.id);
  return true;
}

bool SingleStore::commit_tournament(const core::TournamentWrite& write, Instant now) {
  return MemoryStore::replace_tournament(write, now);
}

void SingleStore::tournament_written(const core::TournamentId& id) {
  hooks_.after_tournament_write(id);
  for (const core::TournamentId& changed : std::exchange(tournament_news, {})) {
    hooks_.tell_all(core::control::TournamentChanged{changed});
  }
}

std::vector<core::StoredTable> SingleStore::as_read(std::vector<core::StoredTable> tables) const {
  for (core::StoredTable& table : tables) {
    if (damaged.contains(table.id)) table.header = "{";
  }
  return tables;
}

void MemoryCluster::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  if (!holdings_.contains(table) || holdings_.at(table).node != caller->id) return;
  SingleStore::set_aside(table, epoch, cause);
  if (live.contains(table)) return;
  holdings_.erase(table);
  std::erase_if(places_, [&](const auto& entry) { return entry.second.table == table; });
  std::erase_if(rematches_, [&](const auto& entry) { return entry.second.table == table; });
}

std::optional<core::TableLocation> MemoryCluster::find_seat(const core::PlayerId& player) {
  const Place* place = place_of(player);
  return place != nullptr && place->kind == Place::Kind::seat ? std::optional(location(place->table)) : std::nullopt;
}

std::optional<core::StoredRules> MemoryCluster::find_rules(const core::TableId& table) {
  if (!live.contains(table)) return std::nullopt;
  return core::StoredRules{holdings_.at(table).game, live.at(table).rules_source};
}

core::StoredTable MemoryCluster::with_people(const core::TableId& table) const {
  core::StoredTable stored = live.at(table);
  for (const auto& [player, place] : places_) {
    if (place.table == table && players.contains(player)) stored.people.push_back(players.at(player));
  }
  return stored;
}

bool MemoryCluster::admits(const core::TableWrite& write) const {
  if (const auto table = live.find(write.id); table != live.end()) {
    return holdings_.at(write.id).node == caller->id && table->second.epoch == write.epoch;
  }
  if (const auto game = archive.find(write.id); game != archive.end()) {
    return write.kind == WriteKind::archive && game->second.table.epoch == write.epoch;
  }
  if (write.kind != WriteKind::create) return write.kind == WriteKind::discard;
  return write.header->seated.empty() ||
         std::ranges::any_of(places_, [&](const auto& entry) { return entry.second.table == write.id; });
}

/// A claim can lapse while its node is away, and the player sit down elsewhere.
bool MemoryCluster::seats_twice(const core::TableWrite& write, const std::vector<core::TableWrite>& batch) const {
  return write.header && std::ranges::any_of(write.header->seated, [&](const core::PlayerId& player) {
           const Place* place = place_of(player);
           if (place == nullptr || place->kind != Place::Kind::seat || place->table == write.id) return false;
           const auto other = std::ranges::find(batch, place->table, &core::TableWrite::id);
           return other == batch.end() || !admits(*other) || !ends_table(*other);
         });
}

core::WriteOutcome MemoryCluster::write(const std::vector<core::TableWrite>& tables, Instant now) {
  core::WriteOutcome outcome;
  std::vector<core::TableWrite> admitted;
  for (const core::TableWrite& write : tables) {
    for (const core::PlayerId& player : write.header ? write.header->seated : std::vector<core::PlayerId>()) {
      require(seats_granted_.contains({player, write.id}), "a seat is claimed before it is taken", write.id);
    }
    if (admits(write) && !seats_twice(write, tables)) {
      admitted.push_back(write);
    } else {
      simulator_.note("writes fenced", write.id);
      outcome.fenced.push_back(write.id);
    }
  }
  for (const core::TableWrite& write : tables) {
    if (!live.contains(write.id) || !admits(write)) continue;
    // A table that is still this node's, and yet was fenced, comes back to it as it was last stored.
    holdings_.at(write.id).assigned = std::ranges::count(outcome.fenced, write.id) != 0;
    if (holdings_.at(write.id).assigned) ++live.at(write.id).epoch;
  }
  for (const core::TableWrite& write : admitted) {
    if (write.kind != WriteKind::create) continue;
    holdings_[write.id].node = caller->id;
    nodes_.try_emplace(
        caller->id, Node{.url = caller->url, .lease_until = caller->left ? lease_given_up : simulator_.now() + lease});
  }
  commit(admitted, now);
  outcome.results_delivered = !refuses_results();
  return outcome;
}

void MemoryCluster::commit(const std::vector<core::TableWrite>& tables, Instant now) {
  for (const core::TableWrite& write : tables) {
    std::erase_if(places_, [&](const auto& entry) {
      const auto& [player, place] = entry;
      if (!write.header || place.table != write.id) return false;
      return ends_table(write) ||
             (place.kind == Place::Kind::seat && !std::ranges::count(write.header->seated, player));
    });
  }
  for (const core::TableWrite& write : tables) write_seats(write);
  for (const core::TableWrite& write : tables) write_rematch(write);
  SingleStore::write(tables, now);
}

void MemoryCluster::write_rematch(const core::TableWrite& write) {
  if (!write.header || !write.header->rematch) return;
  if (ends_table(write)) {
    std::erase_if(rematches_, [&](const auto& entry) { return entry.second.table == write.id; });
  } else {
    rematches_[write.header->rematch->finished] = *write.header->rematch;
  }
}

std::vector<core::RematchOffer> MemoryCluster::offers_elsewhere() const {
  std::vector<core::RematchOffer> offers;
  for (const auto& [finished, offer] : rematches_) {
    if (!offer.players.empty() && holdings_.at(offer.table).node != caller->id) offers.push_back(offer);
  }
  return offers;
}

std::optional<core::TableLocation> MemoryCluster::claim_rematch(const core::TableId& finished,
                                                                const core::TableId& table) {
  if (const auto known = rematches_.find(finished); known != rematches_.end() && known->second.table != table) {
    const core::FoundTable holder = find_table(known->second.table);
    if (const auto* location = std::get_if<core::TableLocation>(&holder)) return *location;
  }
  rematches_[finished] = {finished, table};
  return std::nullopt;
}

void MemoryCluster::release_claim(const core::PlayerId& player, const core::TableId& table) {
  const Place* place = place_of(player);
  if (place != nullptr && place->kind == Place::Kind::claim && place->table == table) places_.erase(player);
}

std::vector<core::StoredTable> MemoryCluster::wake_tables(const std::map<core::TableId, core::Epoch>& tables) {
  std::map own = tables;
  std::erase_if(own, [this](const auto& table) {
    return !holdings_.contains(table.first) || holdings_.at(table.first).node != caller->id;
  });
  return SingleStore::wake_tables(own);
}

void MemoryCluster::write_seats(const core::TableWrite& write) {
  if (ends_table(write)) {
    holdings_.erase(write.id);
  } else if (write.header) {
    holdings_.at(write.id).code = write.header->code;
    holdings_.at(write.id).game = write.header->game;
    holdings_.at(write.id).alone =
        write.header->mode == name_of(Mode::solo) || write.header->mode == name_of(Mode::local);
    for (const core::PlayerId& player : write.header->seated) {
      const Place* place = place_of(player);
      if (place == nullptr || place->kind != Place::Kind::seat) places_[player] = {.table = write.id};
    }
  }
}

std::vector<std::optional<core::SignIn>> MemoryCluster::sign_in(const std::vector<core::TokenHash>& hashes,
                                                                Instant now) {
  auto answers = MemoryStore::sign_in(hashes, now);
  for (std::optional<core::SignIn>& answer : answers) {
    if (answer && answer->expired) {
      if (!answer->profile.tournament && !find_seat(answer->profile.id)) answer.reset();
    }
    if (!answer || answer->profile.banned) continue;
    const core::PlayerId& player = answer->profile.id;
    answer->number = ++sign_ins_[player];
    hooks_.tell_others(core::control::SignedIn{player, answer->number});
    const Place* place = place_of(player);
    if (place != nullptr && place->kind == Place::Kind::ticket) {
      places_.erase(player);
    } else if (place != nullptr) {
      answer->seat = location(place->table, place->node);
      answer->seat_is_claim = place->kind == Place::Kind::claim;
    }
  }
  return answers;
}

core::FoundTable MemoryCluster::find_table(const core::TableId& table) {
  if (live.contains(table)) return location(table);
  for (const auto& [player, place] : places_) {
    if (place.table == table && !has_lapsed(place) && !archive.contains(table)) return location(table, place.node);
  }
  return MemoryStore::find_table(table);
}

std::optional<core::TableLocation> MemoryCluster::find_code(const std::string& code) {
  for (const auto& [table, holding] : holdings_) {
    if (holding.code == code) return location(table);
  }
  for (const auto& [player, place] : places_) {
    if (place.code == code && !has_lapsed(place)) return location(place.table, place.node);
  }
  return std::nullopt;
}

core::Claim MemoryCluster::claim_seat(const core::PlayerId& player, const core::TableId& table,
                                      const std::optional<std::string>& new_code) {
  if (const auto holder = new_code ? find_code(*new_code) : std::nullopt; holder && holder->table != table) {
    return core::Claim::code_taken;
  }
  if (const Place* place = place_of(player)) {
    if (place->kind == Place::Kind::seat && place->table == table) return core::Claim::granted;
    const bool claimed_elsewhere = place->kind == Place::Kind::claim && place->node != caller->id;
    if (place->kind == Place::Kind::seat || (claimed_elsewhere && place->table != table)) {
      return core::Claim::already_playing;
    }
  }
  places_[player] = {Place::Kind::claim, caller->id, simulator_.now(), table, new_code};
  seats_granted_.emplace(player, table);
  return core::Claim::granted;
}

core::SyncReply MemoryCluster::sync(const core::SyncRequest& request) {
  core::SyncReply reply;
  if (!caller->left) {
    const Instant dead_before = renew_lease(request.load);
    reply.lease = lease;
    for (const auto& [id, node] : std::map(nodes_)) {
      if (node.lease_until >= dead_before) continue;
      if (!share_out(id).empty()) simulator_.note("takeovers", node.url);
      drop_tickets_and_claims(id);
    }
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

Instant MemoryCluster::renew_lease(std::size_t load) {
  const Instant now = simulator_.now();
  if (!std::exchange(caller->joined, true)) {
    for (auto& [id, node] : nodes_) {
      if (node.url == caller->url) node.lease_until = lease_given_up;
    }
  }
  Node& node = nodes_[caller->id];
  const bool unbroken = node.renewed_at > std::max(now - lease / 2, restarted_at_);
  node = {caller->url, load, now, unbroken ? node.steady_since : now, now + lease};
  return now - node.steady_since >= lease ? now : lease_given_up + 1ms;
}

int MemoryCluster::least_loaded(int except) const {
  std::pair least(SIZE_MAX, 0);
  for (const auto& [id, node] : nodes_) {
    if (id == except || node.renewed_at + (node.lease_until - node.renewed_at) / 2 <= simulator_.now()) continue;
    std::size_t load = node.load;
    for (const auto& [table, holding] : holdings_) load += holding.assigned && holding.node == id ? 1 : 0;
    least = std::min(least, {load, id});
  }
  return least.second;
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
    for (const core::PlayerId& player : plan.unmatched) places_.erase(player);
    for (const auto& [id, header] : plan.tables) {
      holdings_[id] = {.node = least_loaded(0), .assigned = true};
      commit({{.id = id, .epoch = 1, .header = header}}, simulator_.now());
      for (const core::PlayerId& player : header.seated) seats_granted_.emplace(player, id);
      waiting -= header.seated.size();
    }
    if (waiting != 0) reply.waiting_by_game[game] = waiting;
    if (waiting != tickets.size()) hooks_.tell_others(core::control::ClusterChanged{});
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

bool MemoryCluster::is_safe_from_takeover(const Member& member) const {
  const auto node = nodes_.find(member.id);
  return node != nodes_.end() && node->second.lease_until >= simulator_.now();
}

bool MemoryCluster::holds_no_places() const {
  return std::ranges::all_of(places_, [this](const auto& entry) { return has_lapsed(entry.second); });
}

bool MemoryCluster::has_lapsed(const Place& place) const {
  return place.kind == Place::Kind::claim && place.since + claim_life <= simulator_.now();
}

const MemoryCluster::Place* MemoryCluster::place_of(const core::PlayerId& player) const {
  const auto found = places_.find(player);
  return found == places_.end() || has_lapsed(found->second) ? nullptr : &found->second;
}

core::TableLocation MemoryCluster::location(const core::TableId& table, int claimed_at) const {
  const auto node = nodes_.find(holdings_.contains(table) ? holdings_.at(table).node : claimed_at);
  return {table, node == nodes_.end() ? caller->url : node->second.url};
}

}  // namespace weiqian::simulation
