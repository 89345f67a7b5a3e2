#include "server/store/repositories/api_keys.hpp"

namespace weiqian::store {
namespace {

std::vector<core::ApiKey> read_api_keys(Database& database, const std::string& rest, const Row& parameters) {
  std::vector<core::ApiKey> keys;
  for (const auto& [name, scope, created_at] :
       database.query<Text, Text, core::Instant>("SELECT name, scope, created_at FROM api_keys " + rest, parameters)) {
    // A later release's scope may allow less than any of these.
    if (const auto known = from_name<core::KeyScope>(scope)) keys.push_back({name, *known, created_at});
  }
  return keys;
}

}  // namespace

std::optional<core::ApiKey> find_api_key(Database& database, const core::TokenHash& hash) {
  const std::vector<core::ApiKey> keys = read_api_keys(database, "WHERE hash = $1", {hash});
  return keys.empty() ? std::nullopt : std::optional(keys.front());
}

std::vector<core::ApiKey> list_api_keys(Database& database) {
  return read_api_keys(database, "ORDER BY created_at, name", {});
}

bool add_api_key(Database& database, const core::ApiKey& key, const core::TokenHash& hash) {
  return !database
              .run(
                  "INSERT INTO api_keys (name, hash, scope, created_at) VALUES ($1, $2, $3, $4) "
                  "ON CONFLICT DO NOTHING RETURNING 1",
                  {key.name, hash, Text(name_of(key.scope)), key.created_at})
              .empty();
}

bool remove_api_key(Database& database, const std::string& name) {
  return !database.run("DELETE FROM api_keys WHERE name = $1 RETURNING 1", {name}).empty();
}

}  // namespace weiqian::store
