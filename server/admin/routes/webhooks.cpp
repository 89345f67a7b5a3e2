#include "server/store/admin/webhooks.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/admin/routes/replies.hpp"
#include "server/admin/routes/routes.hpp"

namespace weiqian::admin {
namespace {

constexpr std::size_t webhooks_listed = 200;

ObjectText webhook_text(const store::Webhook& webhook) {
  ObjectText fields;
  fields.add("id", webhook.id).add("queued_at", core::format_time(webhook.queued_at)).add("failures", webhook.failures);
  fields.add("next_try_at", time_text(webhook.due_at)).add("last_error", webhook.last_error);
  return fields;
}

}  // namespace

Answer list_failed_webhooks(Call& call, Facilities& facilities) {
  const auto list = [configured = facilities.glance().sends_webhooks](store::Admin& admin) {
    std::vector<store::Webhook> failed = store::WebhookQueue(admin.main()).failed();
    ObjectText fields;
    fields.add("configured", configured).add("total", failed.size());
    failed.resize(std::min(failed.size(), webhooks_listed));
    return fields.add_each("webhooks", failed, webhook_text).take();
  };
  const std::string fields = co_await facilities.ask(call, list);
  co_return api::json_response(fields);
}

Answer resend_failed_webhooks(Call& call, Facilities& facilities) {
  const Json body = call.body();
  api::check_known_fields(body, {"webhook"});
  const std::optional<std::string> id = Fields(body).optional_text("webhook");
  if (id && (id->empty() || id->find('\0') != std::string::npos)) Fields::refuse("webhook", "must be a webhook's id");
  const auto resend = [id, now = call.services.context.timeline.wall()](store::Admin& admin) {
    return store::resend_webhooks(admin, id, now);
  };
  const std::size_t count = co_await facilities.ask(call, resend);
  co_return api::json_response(ObjectText().add("count", count).take());
}

}  // namespace weiqian::admin
