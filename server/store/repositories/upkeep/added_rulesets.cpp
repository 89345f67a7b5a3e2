#include "server/store/repositories/upkeep/added_rulesets.hpp"

namespace weiqian::store {

RulesetIndex read_ruleset_index(Database& database) {
  RulesetIndex index;
  for (const auto& [game, id, hash] : database.query<Text, Text, Text>("SELECT game, id, hash FROM added_rulesets")) {
    index.hashes[{game, id}] = hash;
  }
  for (const auto& [game, id] : database.query<Text, Text>("SELECT game, ruleset FROM default_rulesets")) {
    index.defaults[game] = id;
  }
  return index;
}

std::optional<std::string> added_ruleset_source(Database& database, const RulesetName& name, const std::string& hash) {
  const auto sources = database.query<Text>(
      "SELECT source FROM added_rulesets WHERE game = $1 AND id = $2 AND hash = $3", {name.game, name.id, hash});
  return sources.empty() ? std::nullopt : std::optional(sources.front());
}

void store_added_ruleset(Database& database, const RulesetName& name, const std::string& hash,
                         const std::string& source) {
  database.run(
      "INSERT INTO added_rulesets (game, id, hash, source) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (game, id) DO UPDATE SET hash = excluded.hash, source = excluded.source",
      {name.game, name.id, hash, SqlValue::bytes(source)});
}

bool remove_added_ruleset(Database& database, const RulesetName& name) {
  const Row key{name.game, name.id};
  if (database.run("DELETE FROM added_rulesets WHERE game = $1 AND id = $2 RETURNING 1", key).empty()) return false;
  database.run("DELETE FROM default_rulesets WHERE game = $1 AND ruleset = $2", key);
  return true;
}

void store_default_ruleset(Database& database, const RulesetName& name) {
  database.run(
      "INSERT INTO default_rulesets (game, ruleset) VALUES ($1, $2) "
      "ON CONFLICT (game) DO UPDATE SET ruleset = excluded.ruleset",
      {name.game, name.id});
}

}  // namespace weiqian::store
