#include "server/store/occupancy_check.hpp"

#include <algorithm>
#include <utility>

namespace weiqian::store {
namespace {

bool is_node(const Occupant& occupant) { return occupant.kind == Occupant::Kind::node; }

bool was_the_same(const Occupant& occupant, const std::vector<Occupant>& earlier) {
  return std::ranges::any_of(earlier, [&](const Occupant& was) {
    return was.kind == occupant.kind && was.id == occupant.id && was.pulse == occupant.pulse;
  });
}

OccupancyCheck::Refuse refusal_for(const Occupant& running) {
  if (is_node(running)) {
    return {"a cluster is using this database (one node is " + running.place +
            "); stop it, or give a server a --public-url to join it"};
  }
  return {"a single server is using this database, from " + running.place +
          "; stop it, or to run several servers give every one of them a --public-url"};
}

}  // namespace

OccupancyCheck::Action OccupancyCheck::next(std::vector<Occupant> occupants) {
  if (!lease_) std::erase_if(occupants, is_node);
  const auto earlier = std::exchange(last_seen_, occupants);
  const auto is_own = [this](const Occupant& occupant) { return !is_node(occupant) && occupant.id == own_claim_; };
  if (occupants.empty() || std::ranges::any_of(occupants, is_own)) return Enter{};

  Duration patience{};
  for (const Occupant& occupant : occupants) {
    if (earlier && !was_the_same(occupant, *earlier)) return refusal_for(occupant);
    // Even if its lease has run out, as all have just after an outage of the database.
    patience = std::max(patience, is_node(occupant) ? *lease_ : claim_lapses_after);
  }
  if (waited_ < patience) {
    waited_ += between_looks;
    return Wait{};
  }
  // Its lease is longer than this server was told, and until that ends it may play.
  const auto leased = std::ranges::find_if(occupants, &Occupant::leased);
  if (leased != occupants.end()) return refusal_for(*leased);
  return Evict{occupants.front()};
}

}  // namespace weiqian::store
