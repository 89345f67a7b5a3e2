#pragma once

// Finding the games and rulesets that requests and records name. Safe on any thread.

#include <memory>
#include <optional>
#include <string>

#include "games/kit/registry.hpp"

namespace weiqian::core {

using RulesPtr = std::shared_ptr<const games::Rules>;

// These take the default for what is not named, and throw a `bad_request` Refusal that lists the choices.
const games::Game& game_named(const games::Registry& registry, const std::optional<std::string>& id);
RulesPtr rules_named(const games::Registry& registry, const games::Game& game, const std::optional<std::string>& id);

/// For ranked games that name none, whatever default the operator has chosen, so that ratings stay comparable.
inline const RulesPtr& ranked_rules(const games::Game& game) { return game.bundled_rules().front(); }

/// Throws a `bad_request` Refusal about `field` unless the game is played in that mode with so many seats.
void check_seat_count(const games::Game& game, Mode mode, std::size_t seats, std::string_view field);

/// The rules with exactly this source, whatever has since become of their file. Rules read anew are added to `known`.
RulesPtr rules_from_source(std::vector<RulesPtr>& known, const games::Game& game, const std::string& source);

}  // namespace weiqian::core
