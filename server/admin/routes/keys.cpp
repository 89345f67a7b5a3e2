#include "server/store/admin/keys.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/routes/replies.hpp"
#include "server/admin/routes/routes.hpp"
#include "server/core/runtime/identifiers.hpp"

namespace weiqian::admin {
namespace {

ObjectText key_text(const core::ApiKey& key) {
  ObjectText fields;
  fields.add("name", key.name).add("scope", name_of(key.scope)).add("created_at", core::format_time(key.created_at));
  return fields;
}

core::ApiKey key_ordered(const Call& call) {
  const Json body = call.body();
  api::check_known_fields(body, {"name", "scope"});
  const Fields fields(body);
  return {store::key_name(fields.text("name")), fields.choice<core::KeyScope>("scope"),
          call.services.context.timeline.wall()};
}

}  // namespace

Answer list_keys(Call& call, Facilities& facilities) {
  const std::vector<core::ApiKey> keys = co_await facilities.ask(call, &store::api_keys);
  co_return api::json_response(ObjectText().add_each("keys", keys, key_text).take());
}

Answer create_key(Call& call, Facilities& facilities) {
  call.receipt.reset();  // It would hold the key.
  const core::ApiKey key = key_ordered(call);
  const std::string secret = core::new_api_key(call.services.context.secrets);
  const auto create = [key, hash = core::hash_token(secret)](store::Admin& admin) {
    store::create_api_key(admin, key, hash);
    return true;
  };
  co_await facilities.ask(call, create);
  co_return api::json_response(key_text(key).add("key", secret).take(), 201);
}

Answer revoke_key(Call& call, Facilities& facilities) {
  const auto revoke = [name = call.parameter("name")](store::Admin& admin) {
    store::revoke_api_key(admin, name);
    return true;
  };
  co_await facilities.ask(call, revoke);
  co_return api::empty_response();
}

}  // namespace weiqian::admin
