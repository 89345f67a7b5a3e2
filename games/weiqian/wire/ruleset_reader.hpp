#pragma once

#include "games/kit/ruleset_file.hpp"
#include "games/weiqian/rules/ruleset.hpp"

namespace weiqian::games::dice {

/// Reads the format of docs/operators/rulesets.md. Throws BadRules, also for rules whose games might not end.
Ruleset read_ruleset(const Entry& file);

}  // namespace weiqian::games::dice
