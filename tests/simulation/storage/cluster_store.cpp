#include "tests/simulation/storage/cluster_store.hpp"

#include <algorithm>

namespace weiqian::simulation {
namespace {

using WriteKind = core::TableWrite::Kind;

bool ends_table(const core::TableWrite& write) {
  return write.kind == WriteKind::archive || write.kind == WriteKind::discard;
}

}  // namespace

void MemoryCluster::set_aside(const core::TableId& table, core::Epoch epoch, const std::string& cause) {
  if (!holdings_.contains(table) || holdings_.at(table).node != caller->id) return;
  SingleStore::set_aside(table, epoch, cause);
  if (live.contains(table)) return;
  holdings_.erase(table);
  std::erase_if(places_, [&](const auto& entry) { return entry.second.table == table; });
  std::erase_if(rematches_, [&](const auto& entry) { return entry.second.table == table; });
}

std::optional<core::StoredRules> MemoryCluster::find_rules(const core::TableId& table) {
  if (!live.contains(table)) return std::nullopt;
  return core::StoredRules{holdings_.at(table).game, *live.at(table).rules_source};
}

core::Cooldown MemoryCluster::cooldown_of(const core::PlayerId& player) {
  return players.contains(player) ? players.at(player).cooldown : core::Cooldown();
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
    nodes_.try_emplace(caller->id, Node{.url = caller->url,
                                        .lease_until = caller->left ? lease_given_up : simulator_.now() + lease,
                                        .joined_at = simulator_.now()});
  }
  outcome.deleted = commit(admitted, now).deleted;
  outcome.results_delivered = !refuses_results();
  return outcome;
}

core::WriteOutcome MemoryCluster::commit(const std::vector<core::TableWrite>& tables, Instant now) {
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
  return SingleStore::write(tables, now);
}

void MemoryCluster::write_rematch(const core::TableWrite& write) {
  if (!write.header || !write.header->rematch) return;
  if (ends_table(write)) {
    std::erase_if(rematches_, [&](const auto& entry) { return entry.second.table == write.id; });
  } else {
    rematches_[write.header->rematch->finished] = *write.header->rematch;
  }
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

void MemoryCluster::load(const MemoryCluster& dump) {
  test::MemoryStore::operator=(dump);
  nodes_ = dump.nodes_;
  holdings_ = dump.holdings_;
  places_ = dump.places_;
  rematches_ = dump.rematches_;
  sign_ins_ = dump.sign_ins_;
}

}  // namespace weiqian::simulation
