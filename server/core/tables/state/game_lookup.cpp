#include "server/core/tables/state/game_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/json/fields.hpp"

namespace weiqian::core {

const games::Game& game_named(const games::Registry& registry, const std::optional<std::string>& id) {
  if (!id) return *registry.games().front();
  if (const games::Game* game = registry.find_game(*id)) return *game;
  Fields::refuse("game", "must be one of " + list_of(registry.games(), &games::Game::id), reasons::unknown_game);
}

RulesPtr rules_named(const games::Registry& registry, const games::Game& game, const std::optional<std::string>& id) {
  std::vector<std::string_view> choices;
  for (const RulesPtr& rules : registry.rulesets()) {
    if (&rules->game() != &game) continue;
    if (!id || rules->id() == *id) return rules;
    choices.emplace_back(rules->id());
  }
  Fields::refuse("ruleset", fmt::format("must be one of {}", fmt::join(choices, ", ")), reasons::unknown_ruleset);
}

void check_seat_count(const games::Game& game, Mode mode, std::size_t seats, std::string_view field) {
  const auto range = game.seats(mode);
  if (!range)
    Fields::refuse("mode", fmt::format("cannot be {} for {}", name_of(mode), game.id()), reasons::mode_not_offered);
  if (seats < range->least || seats > range->most) {
    Fields::refuse(field,
                   fmt::format("makes a table of {}, but {} tables of {} seat {} to {}", seats, name_of(mode),
                               game.id(), range->least, range->most),
                   reasons::wrong_seat_count);
  }
}

RulesPtr rules_from_source(std::vector<RulesPtr>& known, const games::Game& game, const std::string& source) {
  const auto found = std::ranges::find_if(
      known, [&](const RulesPtr& rules) { return &rules->game() == &game && rules->source() == source; });
  return found != known.end() ? *found : known.emplace_back(game.read_rules(source));
}

}  // namespace weiqian::core
