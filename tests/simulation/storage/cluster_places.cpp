#include "tests/simulation/storage/cluster_store.hpp"

#include <algorithm>

namespace weiqian::simulation {
namespace {

constexpr Duration claim_life = 10s;

}  // namespace

std::optional<core::TableLocation> MemoryCluster::find_seat(const core::PlayerId& player) {
  const Place* place = place_of(player);
  return place != nullptr && place->kind == Place::Kind::seat ? std::optional(location(place->table)) : std::nullopt;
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

std::vector<std::optional<core::SignIn>> MemoryCluster::sign_in(const std::vector<core::TokenHash>& hashes,
                                                                Instant now) {
  auto answers = SingleStore::sign_in(hashes, now);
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
