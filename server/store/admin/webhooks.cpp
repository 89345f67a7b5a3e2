#include "server/store/admin/webhooks.hpp"

#include "protocol/json/object_text.hpp"

namespace weiqian::store {

std::size_t resend_webhooks(Admin& admin, const std::optional<std::string>& id, core::Instant now) {
  const std::size_t count = WebhookQueue(admin.main()).resend(id, now);
  if (count == 0 && id) throw Refusal(no_such_webhook, "no failed webhook has that id; list them to find it");
  if (count > 0) admin.audit({.name = "webhooks_resent", .details = ObjectText().add("count", count).take()});
  return count;
}

}  // namespace weiqian::store
