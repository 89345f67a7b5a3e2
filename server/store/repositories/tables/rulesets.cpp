#include "server/store/repositories/tables/rulesets.hpp"

namespace weiqian::store {

void keep_rules(Database& database, RulesByHash rules) {
  Batch hashes("hash text");
  for (const auto& [hash, source] : rules) hashes.add(hash);
  for (const Text& hash :
       database.query<Text>(hashes, "SELECT r.hash FROM batch JOIN rulesets r ON r.hash = batch.hash")) {
    rules.erase(hash);
  }
  for (const auto& [hash, source] : rules) {
    if (!source) continue;
    database.run("INSERT INTO rulesets (hash, source) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                 {hash, SqlValue::bytes(*source)});
  }
}

std::string rules_source(Database& database, const std::string& hash) {
  const auto sources = database.query<Text>("SELECT source FROM rulesets WHERE hash = $1", {hash});
  return sources.empty() ? "" : sources.front();
}

}  // namespace weiqian::store
