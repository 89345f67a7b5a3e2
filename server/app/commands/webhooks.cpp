#include <fmt/core.h>

#include "server/app/commands/command.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/store/admin/webhooks.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::app {
namespace {

void list_webhooks(const Invocation& call) {
  constexpr std::string_view row = "{:<32} {:<25} {:<9} {:<25} {}\n";
  store::Admin admin = admin_for(call);
  const std::vector<store::Webhook> failed = store::WebhookQueue(admin.main()).failed();
  fmt::print(row, "WEBHOOK", "QUEUED", "FAILURES", "NEXT TRY", "LAST ERROR");
  for (const store::Webhook& webhook : failed) {
    fmt::print(row, webhook.id, core::format_time(webhook.queued_at), webhook.failures,
               webhook.due_at ? core::format_time(*webhook.due_at) : "given up", webhook.last_error);
  }
}

void resend_webhooks(const Invocation& call) {
  const std::string id(net::trimmed(call.texts.at("WEBHOOK")));
  store::Admin admin = admin_for(call);
  const std::size_t count =
      store::resend_webhooks(admin, id.empty() ? std::nullopt : std::optional(id), store::wall_clock());
  fmt::print("webhooks to be sent again: {}\n", count);
}

}  // namespace

std::vector<Command> webhook_commands() {
  const Command::Argument id{.name = "WEBHOOK", .help = "Its id; without it, all that have failed", .optional = true};
  return {{"webhooks", list_webhooks, "List the webhooks that the receiver has not accepted"},
          {"resend-webhooks", resend_webhooks, "Send webhooks that have failed again, now", {id}}};
}

}  // namespace weiqian::app
