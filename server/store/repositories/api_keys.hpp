#pragma once

#include "server/core/storage/api_stores.hpp"
#include "server/store/sql/database.hpp"

namespace weiqian::store {

std::optional<core::ApiKey> find_api_key(Database& database, const core::TokenHash& hash);
/// Oldest first.
std::vector<core::ApiKey> list_api_keys(Database& database);
/// These two work in the caller's transaction. False if the name is taken.
bool add_api_key(Database& database, const core::ApiKey& key, const core::TokenHash& hash);
/// False if no key has the name.
bool remove_api_key(Database& database, const std::string& name);

}  // namespace weiqian::store
