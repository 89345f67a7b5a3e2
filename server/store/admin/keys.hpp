#pragma once

#include "server/core/storage/api_stores.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

/// Oldest first.
std::vector<core::ApiKey> api_keys(Admin& admin);
/// Throws if the name is taken.
void create_api_key(Admin& admin, const core::ApiKey& key, const core::TokenHash& hash);
/// It holds on every server at once. Throws if no key has the name.
void revoke_api_key(Admin& admin, const std::string& name);

}  // namespace weiqian::store
