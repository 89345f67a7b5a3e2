#include "server/core/sessions/players.hpp"

namespace weiqian::core {

PlayerPtr Players::find(std::string_view id) const {
  const auto found = players_.find(id);
  return found == players_.end() ? nullptr : found->second.lock();
}

PlayerPtr Players::find_external(const std::string& external_id) const {
  const auto found = by_external_id_.find(external_id);
  return found == by_external_id_.end() ? nullptr : find(found->second);
}

PlayerPtr Players::obtain(Person person) {
  if (PlayerPtr known = find(person.profile.id)) return known;
  if (free_slots_.empty()) free_slots_.push_back(static_cast<std::uint32_t>(players_.size()));
  PlayerPtr player(new Player{std::move(person), free_slots_.back()}, [this](Player* gone) {
    players_.erase(gone->id());
    // A member who was deleted may be back already, as another player.
    const auto& external_id = gone->profile.external_id;
    if (external_id && !find_external(*external_id)) by_external_id_.erase(*external_id);
    free_slots_.push_back(gone->slot);
    delete gone;
  });
  free_slots_.pop_back();
  players_.emplace(player->id(), player);
  if (const auto& external_id = player->profile.external_id) by_external_id_[*external_id] = player->id();
  return player;
}

}  // namespace weiqian::core
