#include "server/store/admin/keys.hpp"

#include <algorithm>

#include "protocol/json/fields.hpp"
#include "protocol/json/object_text.hpp"
#include "protocol/names/names.hpp"
#include "server/store/repositories/api_keys.hpp"

namespace weiqian::store {

std::string key_name(const std::string& typed) {
  constexpr std::size_t max_plain_bytes = 40;
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  const bool is_plain =
      !typed.empty() && typed.size() <= max_plain_bytes && typed.find_first_not_of(plain) == typed.npos;
  std::string name = is_plain ? typed : clean_name(typed);
  // It must serve as a part of a path.
  if (name == "." || name == "..") Fields::refuse("name", "cannot be only full stops");
  return name;
}

std::vector<core::ApiKey> api_keys(Admin& admin) { return list_api_keys(admin.main()); }

void create_api_key(Admin& admin, const core::ApiKey& key, const core::TokenHash& hash) {
  Database& database = admin.main();
  Transaction transaction(database);
  if (!add_api_key(database, key, hash)) {
    throw Refusal(key_name_taken, "a key has that name already; choose another, or revoke that one first");
  }
  const std::string details = ObjectText().add("name", key.name).add("scope", name_of(key.scope)).take();
  admin.audit(database, {.name = "key_created", .details = details});
  transaction.commit();
}

void revoke_api_key(Admin& admin, const std::string& name) {
  Database& database = admin.main();
  Transaction transaction(database);
  if (const core::Actor& actor = admin.actor(); actor.via != core::Actor::Via::command) {
    if (actor.name == name) throw Refusal(own_key, "a key cannot revoke itself; sign in with another");
    // Two holders may be revoking each other's.
    const auto names = database.query<Text>("SELECT name FROM api_keys" + database.locking_rows("name"));
    if (std::ranges::count(names, actor.name) == 0) throw Refusal(ErrorCode::bad_token, "that key was revoked");
  }
  if (!remove_api_key(database, name)) throw Refusal(no_such_key, "no key has that name; list them to find it");
  admin.audit(database, {.name = "key_revoked", .details = ObjectText().add("name", name).take()});
  transaction.commit();
}

}  // namespace weiqian::store
