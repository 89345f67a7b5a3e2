#pragma once

// Servers find these changes by polling. The caller has checked the ruleset.

#include "protocol/refusal.hpp"
#include "server/store/admin/admin.hpp"
#include "server/store/repositories/upkeep/added_rulesets.hpp"

namespace weiqian::store {

inline constexpr Reason too_many_rulesets{ErrorCode::not_allowed, "too_many_rulesets"};
inline constexpr Reason no_such_ruleset{ErrorCode::unknown_type, "no_such_ruleset"};

/// Replaces any that was added with that name.
void add_ruleset(Admin& admin, const RulesetName& name, const std::string& hash, const std::string& source);
void remove_ruleset(Admin& admin, const RulesetName& name);
void choose_default_ruleset(Admin& admin, const RulesetName& name);

}  // namespace weiqian::store
