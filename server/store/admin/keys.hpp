#pragma once

#include "protocol/refusal.hpp"
#include "server/core/storage/api_stores.hpp"
#include "server/store/admin/admin.hpp"

namespace weiqian::store {

inline constexpr Reason key_name_taken{ErrorCode::not_allowed, "key_name_taken"};
inline constexpr Reason own_key{ErrorCode::not_allowed, "own_key"};
inline constexpr Reason no_such_key{ErrorCode::unknown_type, "no_such_key"};

/// The name as it is kept. It stands for the key's holder in the audit log, so it may be any that a player could have.
std::string key_name(const std::string& typed);

/// Oldest first.
std::vector<core::ApiKey> api_keys(Admin& admin);
void create_api_key(Admin& admin, const core::ApiKey& key, const core::TokenHash& hash);
/// It holds on every server at once. Whoever acts with a key is left with that one.
void revoke_api_key(Admin& admin, const std::string& name);

}  // namespace weiqian::store
