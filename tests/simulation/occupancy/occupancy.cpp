#include "tests/simulation/occupancy/occupancy.hpp"

#include <algorithm>

namespace weiqian::simulation {

std::vector<store::Occupant> Occupancy::look() const {
  std::vector<store::Occupant> occupants;
  if (claim_) occupants.push_back(*claim_);
  const auto add_node = [&](const std::string& id, const std::string& url, Instant until) {
    occupants.push_back(
        {store::Occupant::Kind::node, id, url, until.time_since_epoch().count(), until > simulator_.now()});
  };
  for (const auto& [id, lease] : leases_) add_node(id, lease.url, lease.until);
  for (const SingleStore::Lease& lease : store_.leases()) add_node(std::to_string(lease.node), lease.url, lease.until);
  return occupants;
}

void Occupancy::evict(const store::Occupant& dead) {
  const auto is_unchanged = [&](const store::Occupant& now) { return now.id == dead.id && now.pulse == dead.pulse; };
  if (std::ranges::none_of(look(), is_unchanged)) return;
  release(dead.id);
  for (const SingleStore::Lease& lease : store_.leases()) {
    if (std::to_string(lease.node) == dead.id) store_.void_lease(lease.node);
  }
}

bool Occupancy::take_claim(const std::string& id, const std::string& place) {
  if (!look().empty()) return false;
  claim_ = {store::Occupant::Kind::single_server, id, place};
  return true;
}

bool Occupancy::renew_claim(const std::string& id) {
  if (!claim_ || claim_->id != id) return false;
  ++claim_->pulse;
  return true;
}

bool Occupancy::renew_lease(const std::string& id, const std::string& url) {
  if (claim_) return false;
  leases_[id] = {url, simulator_.now() + MemoryCluster::lease};
  return true;
}

void Occupancy::release(const std::string& id) {
  if (claim_ && claim_->id == id) claim_.reset();
  leases_.erase(id);
}

}  // namespace weiqian::simulation
