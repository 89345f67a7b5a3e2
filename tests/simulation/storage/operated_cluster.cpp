#include "tests/simulation/storage/operated_cluster.hpp"

#include <algorithm>

#include "protocol/json/values.hpp"

namespace weiqian::simulation {

void OperatedCluster::add_guests(const std::vector<core::Guest>& guests, Instant now) {
  MemoryCluster::add_guests(guests, now);
  for (const core::Guest& guest : guests) seen_at_.try_emplace(guest.id, now);
}

std::vector<core::PlayerId> OperatedCluster::answer_roll_call(const std::vector<core::PlayerId>& guests,
                                                              Instant called_at) {
  for (const core::PlayerId& guest : guests) seen_at_[guest] = std::max(seen_at_[guest], called_at);
  answers_.emplace(caller->id, called_at);
  return MemoryCluster::answer_roll_call(guests, called_at);
}

bool OperatedCluster::is_unused_guest(const core::Profile& player, Instant seen_before) {
  const auto keeps_them = [&](const auto& entry) {
    const auto& [place, result] = entry;
    return result.player == player.id &&
           ((result.ranked && result.won) || result.at >= seen_before || is_in_outbox(place.first, player.id));
  };
  return player.kind == core::PlayerKind::guest && !player.tournament && !player.banned &&
         seen_at_.at(player.id) < seen_before && !find_seat(player.id) &&
         std::ranges::none_of(seat_results, keeps_them);
}

std::vector<core::PlayerId> OperatedCluster::prune_guests(Instant seen_before) {
  std::vector<core::PlayerId> gone;
  for (const auto& [id, player] : players) {
    if (is_unused_guest(player, seen_before)) gone.push_back(id);
  }
  for (const core::PlayerId& id : gone) delete_player(id);
  return gone;
}

void OperatedCluster::restore() {
  load(*dump_);
  for (const Lease& held : leases()) void_lease(held.node);
  for (auto& [id, table] : live) {
    const Json header = Json::parse(table.header);
    const bool ranked = header.contains("policy") && header.at("policy").at("ranked") == true;
    if (ranked || header.at("mode") == name_of(Mode::online)) table.ending = true;
  }
  for (auto& [id, tournament] : tournaments) {
    core::TournamentHeading& heading = tournament.heading;
    if (heading.status != core::TournamentStatus::playing) continue;
    heading.status = core::TournamentStatus::cancelled;
    heading.ended_at = simulator_.now();
    ++heading.version;
    for (auto& [player, profile] : players) {
      if (profile.tournament == id) profile.tournament.reset();
    }
  }
}

}  // namespace weiqian::simulation
