#pragma once

// What clients see of a game. Weiqian hides nothing, so every viewer sees the same.

#include "games/weiqian/rules/state.hpp"
#include "protocol/json/object_text.hpp"

namespace weiqian::games::dice {

/// The places in the throw of the dice that counted, one bit each.
std::bitset<6> scoring_dice(const Throw& thrown);

/// `{id, name, sticks, columns}`.
Json animal_view(const AnimalRule& animal);
/// For Ruleset::animals_json.
std::string animals_text(const Ruleset& rules);
/// Animal to count, with zeros left out.
ObjectText sticks_view(const Ruleset& rules, const Sticks& sticks);
std::optional<ObjectText> next_view(const std::optional<Turn>& next, const View& view);
ObjectText throw_view(const Ruleset& rules, const Throw& thrown);
std::string state_view(const State& state, const View& view);
std::vector<Text> summary_view(const State& state);

}  // namespace weiqian::games::dice
