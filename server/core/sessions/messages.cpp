#include "server/core/sessions/messages.hpp"

#include <fmt/chrono.h>

#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "protocol/reasons.hpp"

namespace weiqian::core {
namespace {

/// Like `allowed-origin`, these keep people out at the operator's wish, who should see how many.
void report_if_kept_out(Observer& observer, std::string_view reason) {
  if (reason == reasons::door_closed.name) {
    observer.limited({.setting = "closed-door", .advice = "`admin door open` lets newcomers in"});
  } else if (reason == reasons::name_forbidden.name) {
    observer.limited({.setting = "forbidden-words", .advice = "`admin words` lists them"});
  } else if (reason == reasons::no_guests.name) {
    observer.limited({.setting = "no-guests", .advice = "only accounts and your site's members are let in"});
  }
}

}  // namespace

std::string to_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string format_time(Instant time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(Instant::clock::to_time_t(time)));
}

std::string compose(std::string_view type, const ReplyTo& to, std::string_view fields) {
  std::string message = R"({"type":")";
  message.append(type) += '"';
  if (!to.re.empty()) message.append(R"(,"re":)").append(to.re);
  if (fields != "{}") message += ',';
  return message.append(fields.substr(1));
}

std::string moved_message(const ReplyTo& to, const TableLocation& location) {
  return compose("moved", to, ObjectText().add("table", location.table).add("url", location.url).take());
}

std::string recorded_message(const TableId& table) {
  return compose("recorded", {}, ObjectText().add("table", table).take());
}

std::string pinned_notice_message(const std::string& text) {
  return compose("notice", {}, ObjectText().add("text", text).add("pinned", true).take());
}

void reply(Context& context, const ReplyTo& to, std::string_view type, std::string_view fields) {
  context.network.send(to.connection, compose(type, to, fields));
}

void acknowledge(Context& context, const ReplyTo& to) {
  if (!to.re.empty()) reply(context, to, "ok");
}

void refuse(Context& context, const ReplyTo& to, const Refusal& refusal) {
  context.observer.refused(refusal.code());
  report_if_kept_out(context.observer, refusal.reason());
  Json fields{{"code", name_of(refusal.code())}, {"message", refusal.what()}};
  if (!refusal.reason().empty()) fields["reason"] = refusal.reason();
  if (!refusal.field().empty()) fields["field"] = refusal.field();
  if (!refusal.table().empty()) fields["table"] = refusal.table();
  if (refusal.retry_in()) fields["retry_in_ms"] = refusal.retry_in()->count();
  reply(context, to, "error", to_text(fields));
}

}  // namespace weiqian::core
