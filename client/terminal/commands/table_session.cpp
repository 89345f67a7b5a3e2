#include "client/terminal/commands/table_session.hpp"

#include <random>

#include "client/terminal/system/console.hpp"

namespace weiqian::terminal {
namespace {

constexpr Duration reconnect_patience = std::chrono::minutes(10);

sdk::SessionSettings session_for(const Context& context, const Identity& identity, const std::string& name) {
  // An account whose token was revoked must log in again, not quietly become a guest.
  return {context.server, identity.token, identity.username.empty() ? name : "", reconnect_patience,
          std::random_device()()};
}

}  // namespace

TableSession::TableSession(const Context& context, const PlayOptions& options, Profile profile, const std::string& name,
                           bool full_screen)
    : context_(context),
      profile_(std::move(profile)),
      client_(session_for(context, profile_.identity, name), context.ca_file),
      controller_(options, {.say = context.say, .full_screen = full_screen, .server = context.server.url()},
                  sdk::fresh_entropy) {}

bool TableSession::exchange(Time until, int input) {
  for (const JsonValue& request : controller_.take_requests()) client_.send(request);
  const bool input_ready = client_.wait(std::min(until, controller_.wake_time()), input);
  while (const std::optional<sdk::ClientEvent> event = client_.next()) {
    if (const auto* received = std::get_if<sdk::Received>(&*event)) {
      if (received->message.type() == "welcome" && Identity::of(received->message) != profile_.identity) {
        profile_.identity = Identity::of(received->message);
        profile_.save();
      }
      if (context_.json) print_json(received->message);
    }
    controller_.hear(*event, sdk::now());
  }
  return input_ready;
}

}  // namespace weiqian::terminal
