#include "server/store/admin/audit.hpp"

#include "server/admin/routes/replies.hpp"
#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {
namespace {

ObjectText audit_text(const store::StoredAuditEntry& entry) {
  const core::Action& action = entry.action;
  ObjectText fields;
  fields.add("id", entry.id).add("at", core::format_time(entry.at));
  fields.add("actor", entry.actor.name).add("via", name_of(entry.actor.via)).add("action", action.name);
  fields.add("target", unless_empty(action.target)).add("target_name", unless_empty(action.target_name));
  fields.add("details", JsonText{action.details}).add("outcome", std::string_view(action.failed ? "failed" : "done"));
  return fields;
}

}  // namespace

Answer show_own_key(Call& call, Facilities& /*facilities*/) {
  co_return api::json_response(ObjectText().add("name", call.key->name).add("scope", name_of(call.key->scope)).take());
}

Answer list_audit_entries(Call& call, Facilities& facilities) {
  const store::AuditQuery query{call.query("target"), call.flag("staff"), page_asked(call)};
  const auto read = [query](store::Admin& admin) {
    return page_text(store::audit_entries(admin, query), audit_text).take();
  };
  const std::string fields = co_await facilities.ask(call, read);
  co_return api::json_response(fields);
}

}  // namespace weiqian::admin
