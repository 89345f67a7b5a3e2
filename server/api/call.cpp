#include "server/api/call.hpp"

#include <fmt/format.h>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "server/api/problem.hpp"

namespace weiqian::api {
namespace {

bool is_text(const std::string& bytes) {
  return bytes.find('\0') == std::string::npos && Json::parse(core::to_text(bytes)) == bytes;
}

}  // namespace

void Call::check_form() const {
  for (const net::Dictionary* part : {&request.parameters, &request.query}) {
    for (const auto& [name, value] : *part) {
      if (!is_text(value)) Fields::refuse(name, "must be UTF-8 text with no NUL character");
    }
  }
}

void Call::check_body_size() const {
  if (const std::size_t most = services.context.settings.max_message_bytes; request.body.size() > most) {
    services.context.observer.limited({.setting = "max-message-size", .address = request.client});
    throw Refusal(reasons::body_too_long, fmt::format("the body is over {} bytes", most));
  }
}

std::optional<std::string> Call::query(std::string_view name) const {
  const std::string_view value = net::lookup(request.query, name);
  return value.empty() ? std::nullopt : std::optional<std::string>(value);
}

bool Call::flag(std::string_view name) const {
  const std::string value = query(name).value_or("false");
  if (value != "true" && value != "false") Fields::refuse(name, "must be true or false");
  return value == "true";
}

std::optional<int> Call::number(std::string_view name, std::int64_t most) const {
  const std::optional<std::string> text = query(name);
  if (!text) return std::nullopt;
  const std::optional<int> value = net::parse_whole<int>(*text);
  if (!value || *value < 1 || *value > most) {
    Fields::refuse(name, fmt::format("must be a whole number from 1 to {}", most));
  }
  return value;
}

request::Paging Call::paging() const {
  return {query("cursor"), limit(limits::page_max_entries).value_or(limits::page_default_entries)};
}

Json Call::body() const {
  if (request.body.empty()) return Json::object();
  Json object = request::parse_object(request.body);
  if (const int depth = services.context.settings.max_message_depth; !request::nests_within(object, depth)) {
    services.context.observer.limited({.setting = "max-message-depth", .address = request.client});
    throw Refusal(reasons::too_deep, fmt::format("the body nests more than {} deep", depth));
  }
  return object;
}

core::AuditEntry Call::audit_entry(core::Action action) const {
  return {key.value().actor(), std::move(action), services.context.timeline.wall()};
}

core::Task<> Call::audit(const core::Action& action) const {
  const core::AuditEntry entry = audit_entry(action);
  try {
    co_await audit_log.ask(entry);
  } catch (const Refusal&) {
    services.context.log(core::LogEntry::Level::error, fmt::format("the audit log may lack this: {} by {}, on {}",
                                                                   action.name, entry.actor.name, action.target));
  }
}

void check_known_fields(const Json& object, std::initializer_list<std::string_view> known, std::string_view path) {
  for (const auto& field : object.items()) {
    if (std::ranges::count(known, field.key()) != 0) continue;
    const std::string choices = known.size() == 0 ? "which takes none" : "which takes " + list_of(known);
    Fields::refuse(std::string(path) + field.key(), "is not a field here, " + choices, reasons::unknown_field);
  }
}

net::Response json_response(std::string text, unsigned status) {
  return {.status = status, .content_type = "application/json", .body = std::move(text)};
}

net::Response message_response(std::string_view type, std::string_view fields) {
  return json_response(core::compose(type, {}, fields));
}

net::Response empty_response(unsigned status) { return {.status = status}; }

core::Task<> take_turn(core::Services& services, const std::string& address, int loop_us) {
  const core::LoopShare::Time time(loop_us);
  if (!services.loop.try_take(time)) co_await services.loop.wait_for(address, time);
}

void charge(core::Services& services, const std::string& address, const core::Cost& cost) {
  core::Usage fresh;
  services.quotas.charge({address}, fresh, cost);
}

}  // namespace weiqian::api
