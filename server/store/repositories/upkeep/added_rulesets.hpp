#pragma once

// The rulesets that the operator has added to the database, and each game's chosen default.

#include <map>

#include "server/store/sql/database.hpp"

namespace weiqian::store {

struct RulesetName {
  std::string game;
  std::string id;

  auto operator<=>(const RulesetName&) const = default;
};

/// Small enough to poll.
struct RulesetIndex {
  std::map<RulesetName, std::string> hashes;    // Of those that were added.
  std::map<std::string, std::string> defaults;  // Ids, by game.

  bool operator==(const RulesetIndex&) const = default;
};

RulesetIndex read_ruleset_index(Database& database);
/// Nothing if it has been removed or replaced.
std::optional<std::string> added_ruleset_source(Database& database, const RulesetName& name, const std::string& hash);

/// These work in the caller's transaction. The first replaces any with that name.
void store_added_ruleset(Database& database, const RulesetName& name, const std::string& hash,
                         const std::string& source);
/// It is no longer the default either. False if none has that name.
bool remove_added_ruleset(Database& database, const RulesetName& name);
void store_default_ruleset(Database& database, const RulesetName& name);

}  // namespace weiqian::store
