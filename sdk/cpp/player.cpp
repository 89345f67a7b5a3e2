#include "sdk/cpp/player.hpp"

#include <cstdlib>
#include <random>

namespace weiqian::sdk {
namespace {

Address server_address(std::string typed) {
  const char* const variable = std::getenv("WEIQIAN_SERVER");  // NOLINT(concurrency-mt-unsafe): it is only read.
  if (typed.empty() && variable != nullptr) typed = variable;
  if (const std::optional<Address> address = parse_address(typed.empty() ? default_server : typed)) return *address;
  throw Error(fmt::format("{} is not an address like {}", typed, default_server));
}

/// Joins a GameFlow or a TournamentFlow to the server, until it has an outcome.
template <typename Flow>
auto run_flow(PlayerSettings& settings, Flow& flow) {
  if (settings.name.empty() && settings.token.empty() && !settings.jwt) throw Error("give a name, a token or a JWT");
  // With no name beside it, a token that was revoked is an error, and its player does not quietly become a new guest.
  Client client({.home = server_address(settings.server),
                 .token = settings.token,
                 .name = settings.token.empty() ? settings.name : "",
                 .patience = settings.patience,
                 .jitter_seed = std::random_device()(),
                 .jwt = settings.jwt},
                settings.ca_file);
  for (;;) {
    while (const std::optional<ClientEvent> event = client.next()) {
      const auto* received = std::get_if<Received>(&*event);
      if (received != nullptr && received->message.type() == "welcome")
        settings.token = received->message["token"].text();
      flow.hear(*event, now());
      if (auto outcome = flow.outcome()) return std::move(*outcome);
    }
    const Time asked_at = now();
    if (const JsonValue request = flow.next_request(asked_at)) client.send(request);
    client.wait(flow.wake_time(asked_at));
  }
}

}  // namespace

Outcome play_game(PlayerSettings& settings, GameBinding& binding, const Entry& entry) {
  GameFlow flow(binding, entry, fresh_entropy());
  return run_flow(settings, flow);
}

TournamentOutcome play_tournament(PlayerSettings& settings, GameBinding& binding, const std::string& code,
                                  const TournamentFlow::OnNews& on_news) {
  TournamentFlow flow(binding, code, on_news, fresh_entropy);
  return run_flow(settings, flow);
}

}  // namespace weiqian::sdk
