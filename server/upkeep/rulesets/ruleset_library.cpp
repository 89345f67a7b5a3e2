#include "server/upkeep/rulesets/ruleset_library.hpp"

namespace weiqian::upkeep {
namespace {

AddedRuleset read_added(const games::Registry& registry, const std::string& game_id, const std::string& source) try {
  const games::Game* const game = registry.find_game(game_id);
  if (game == nullptr) return {.fault = "this server does not play its game"};
  return {.rules = game->read_rules(source)};
} catch (const games::BadRules& fault) {
  return {.fault = fault.what()};
}

}  // namespace

RulesetLibrary::RulesetLibrary(games::Registry filed, std::function<void()> changed)
    : changed_(std::move(changed)),
      filed_(std::move(filed)),
      offer_(std::make_shared<RulesetOffer>(filed_, added_, defaults_)) {}

std::shared_ptr<const RulesetOffer> RulesetLibrary::offer() const {
  const std::lock_guard lock(mutex_);
  return offer_;
}

void RulesetLibrary::set_filed(games::Registry filed) {
  const std::lock_guard lock(mutex_);
  filed_ = std::move(filed);
  offer_ = std::make_shared<RulesetOffer>(filed_, added_, defaults_);
}

void RulesetLibrary::refresh(store::Database& database) {
  const std::lock_guard turn(refreshing_);
  store::RulesetIndex index = store::read_ruleset_index(database);
  if (index == index_) return;
  std::map<std::string, AddedRuleset> read;
  std::map<store::RulesetName, AddedRuleset> added;
  for (const auto& [name, hash] : index.hashes) {
    if (const auto known = read_.find(hash); known != read_.end()) {
      added[name] = read[hash] = known->second;
    } else if (const auto source = store::added_ruleset_source(database, name, hash)) {
      added[name] = read[hash] = read_added(offer()->registry(), name.game, *source);
    } else {
      return;  // It has just been changed again, which the next call will find.
    }
  }
  {
    const std::lock_guard lock(mutex_);
    added_ = std::move(added);
    defaults_ = index.defaults;
    offer_ = std::make_shared<RulesetOffer>(filed_, added_, defaults_);
  }
  index_ = std::move(index);
  read_ = std::move(read);
  changed_();
}

}  // namespace weiqian::upkeep
