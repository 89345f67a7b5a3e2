#include "server/upkeep/rulesets/ruleset_offer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/core/tables/state/game_lookup.hpp"

namespace weiqian::upkeep {

RulesetOffer::RulesetOffer(games::Registry filed, const std::map<store::RulesetName, AddedRuleset>& added,
                           const std::map<std::string, std::string>& defaults)
    : registry_(std::move(filed)) {
  for (const auto& [name, ruleset] : added) {
    const std::optional<std::string> obstacle = ruleset.rules ? obstacle_to(*ruleset.rules) : ruleset.fault;
    if (obstacle) {
      skipped_[name] = *obstacle;
      continue;
    }
    registry_.add(ruleset.rules);
    added_.push_back(ruleset.rules.get());
  }
  for (const auto& [game, id] : defaults) {
    if (const auto rules = find({game, id})) registry_.make_default(*rules);
  }
}

std::shared_ptr<const games::Rules> RulesetOffer::find(const store::RulesetName& name) const {
  const auto& all = registry_.rulesets();
  const auto found = std::ranges::find_if(all, [&](const auto& rules) { return ruleset_name(*rules) == name; });
  return found == all.end() ? nullptr : *found;
}

RulesetOrigin RulesetOffer::origin_of(const games::Rules& rules) const {
  if (std::ranges::count(added_, &rules) > 0) return RulesetOrigin::added;
  const auto is_it = [&](const auto& bundled) { return bundled.get() == &rules; };
  return std::ranges::any_of(rules.game().bundled_rules(), is_it) ? RulesetOrigin::built_in : RulesetOrigin::file;
}

bool RulesetOffer::is_default(const games::Rules& rules) const {
  return core::rules_named(registry_, rules.game(), std::nullopt).get() == &rules;
}

std::optional<std::string> RulesetOffer::obstacle_to(const games::Rules& rules) const {
  if (rules.id() == core::ranked_rules(rules.game())->id()) {
    return fmt::format("ranked games use `{}`, which cannot be changed; give this one another `id`", rules.id());
  }
  const auto rival = find(ruleset_name(rules));
  if (!rival || origin_of(*rival) != RulesetOrigin::file) return std::nullopt;
  return fmt::format("a file in the server's `rulesets` folder is `{}`; give this one another `id`", rules.id());
}

std::vector<std::string> RulesetOffer::summary() const {
  std::vector<std::string> lines;
  for (const games::Game* const game : registry_.games()) {
    std::vector<std::string> entries;
    for (const auto& rules : registry_.rulesets()) {
      if (&rules->game() != game) continue;
      std::vector<std::string_view> notes;
      if (origin_of(*rules) != RulesetOrigin::built_in) notes.push_back(name_of(origin_of(*rules)));
      if (entries.empty()) notes.emplace_back("default");
      entries.push_back(notes.empty() ? rules->id() : fmt::format("{} ({})", rules->id(), fmt::join(notes, ", ")));
    }
    lines.push_back(fmt::format("rulesets of {}: {}", game->id(), fmt::join(entries, ", ")));
  }
  return lines;
}

}  // namespace weiqian::upkeep
