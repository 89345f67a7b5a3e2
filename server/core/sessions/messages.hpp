#pragma once

#include <string>
#include <string_view>

#include "protocol/json.hpp"
#include "server/core/runtime/context.hpp"

namespace weiqian::core {

/// Where a request's one reply goes. With no `re`, it also addresses a message that nobody asked for.
struct ReplyTo {
  ConnectionId connection = 0;
  std::string re;  // The request's `id` as JSON text, or empty.
};

std::string to_text(const Json& json);
/// RFC 3339, in UTC.
std::string format_time(Instant time);

/// A whole message. `fields` is the text of a JSON object.
std::string compose(std::string_view type, const ReplyTo& to, std::string_view fields = "{}");
std::string moved_message(const ReplyTo& to, const TableLocation& location);
std::string recorded_message(const TableId& table);
std::string pinned_notice_message(const std::string& text);

void reply(Context& context, const ReplyTo& to, std::string_view type, std::string_view fields = "{}");
/// Sends `ok` if the request had an `id`.
void acknowledge(Context& context, const ReplyTo& to);
void refuse(Context& context, const ReplyTo& to, const Refusal& refusal);

}  // namespace weiqian::core
