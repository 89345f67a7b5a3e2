#pragma once

// Each ruleset that a table has used is kept once, under its hash, for good.

#include "server/store/sql/database.hpp"

namespace weiqian::store {

using RulesByHash = std::map<std::string, std::shared_ptr<const std::string>>;

void keep_rules(Database& database, RulesByHash rules);
/// Empty if there is none.
std::string rules_source(Database& database, const std::string& hash);

}  // namespace weiqian::store
