#include "server/store/admin/keys.hpp"

#include "server/store/repositories/api_keys.hpp"

namespace weiqian::store {

std::vector<core::ApiKey> api_keys(Admin& admin) { return list_api_keys(admin.main()); }

void create_api_key(Admin& admin, const core::ApiKey& key, const core::TokenHash& hash) {
  if (add_api_key(admin.main(), key, hash)) return;
  throw core::StoreError("a key has that name already; choose another, or revoke that one first");
}

void revoke_api_key(Admin& admin, const std::string& name) {
  if (!remove_api_key(admin.main(), name)) throw core::StoreError("no key has that name; list them to find it");
}

}  // namespace weiqian::store
