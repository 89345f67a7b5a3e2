#include "loadtest/users/guest.hpp"

#include <utility>

#include <fmt/core.h>

#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {

constexpr Duration least_reconnect_wait{250};
constexpr Duration reconnect_spread{500};

void Guest::connect() {
  const std::vector<sdk::Address>& servers = context_.scenario.servers;
  const sdk::Address address = std::exchange(redirect_, std::nullopt).value_or(servers[server_ % servers.size()]);
  was_open_ = false;
  socket_.open(context_.endpoint(address), address.path);
}

void Guest::opened() {
  was_open_ = true;
  socket_.send(token_.empty() ? fmt::format(R"({{"type":"hello","name":"Load {}"}})", number_ + 1)
                              : fmt::format(R"({{"type":"hello","token":"{}"}})", token_));
}

void Guest::lost(const std::string& cause) {
  const Scenario& scenario = context_.scenario;
  if (!scenario.allow_restarts) {
    const std::string url = scenario.servers[server_ % scenario.servers.size()].url();
    if (!context_.ever_connected) throw std::runtime_error(fmt::format("cannot connect to {}: {}", url, cause));
    error((was_open_ ? "a connection was lost: " : "a connection could not be made: ") + cause);
  }
  ++server_;
  mark_cut_off();
  reconnect_in(least_reconnect_wait);
}

void Guest::reconnect_in(Clock::duration wait) {
  socket_.close();
  stand();
  disconnected();
  wake_at(context_.now + wait + context_.random_part(std::min<Clock::duration>(2 * wait, reconnect_spread)));
}

void Guest::received(std::string_view message) {
  try {
    const std::string_view type = JsonScanner(message).at("type").word();
    if (type == "moved") return redirected(Json::parse(message));
    if (type != "welcome") return read(type, message);
    const Json welcome = Json::parse(message);
    token_ = welcome.at("token").get<std::string>();
    welcomed(welcome);
  } catch (const std::exception& fault) {
    error(fault.what());
    mark_finished();
  }
}

void Guest::redirected(const Json& moved) {
  redirect_ = sdk::parse_address(moved.at("url").get<std::string>());
  if (!redirect_) throw std::runtime_error("`moved` has a `url` that is no address");
  context_.endpoint(*redirect_);
  ++context_.stats.redirects;
  follow(moved.at("table").get<std::string>());
  reconnect_in({});
}

bool Guest::may_have_crossed(const Json& refusal) {
  const Json& code = refusal.at("code");
  return code == "stale_turn" || code == "not_at_table" || code == "not_allowed";
}

Duration Guest::retry_time(const Json& refusal) {
  return Duration(refusal.value("retry_in_ms", least_reconnect_wait.count()));
}

void Guest::start_over(const Json& refusal) {
  const auto code = refusal.at("code").get<std::string>();
  if (!context_.scenario.allow_restarts || (code != "unavailable" && code != "already_playing")) {
    // A tournament is meant to keep within the limits, so there it matters which one was reached.
    const bool needs_lifting = code == "rate_limited" && !context_.scenario.tournament;
    // As JSON, so that the server's words cannot act on a terminal.
    const std::string detail =
        needs_lifting ? "start the server with --no-rate-limit" : refusal.at("message").dump(-1, ' ', true);
    error(fmt::format("a request was refused: {} ({})", code, detail));
  }
  if (code == "bad_request") return mark_finished();  // Asking again would not mend it.
  reconnect_in(retry_time(refusal));
}

}  // namespace weiqian::load
