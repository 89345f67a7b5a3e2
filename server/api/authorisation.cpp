#include "server/api/authorisation.hpp"

#include "server/api/problem.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/net/websocket/origin.hpp"

namespace weiqian::api {
namespace {

constexpr Duration key_remembered_for = std::chrono::hours(6);

/// Nothing for a header of another scheme too, which is meant for a proxy in front.
std::optional<core::TokenHash> hash_of_key(const net::Request& request) {
  const std::vector<std::string_view> words = net::split(request.header("authorization"), " ");
  if (words.size() != 2 || net::lower_case(words[0]) != "bearer") return std::nullopt;
  return core::hash_token(words[1]);
}

}  // namespace

core::Task<> authorise(Call& call, std::optional<core::KeyScope> needed) {
  const std::optional<core::TokenHash> hash = hash_of_key(call.request);
  if (!hash) {
    if (needed) throw key_needed();
    co_return;
  }
  const auto find = [hash](core::Stores& stores) { return stores.api->find_key(*hash); };
  call.key = co_await call.services.context.ask(core::Lane::reads, find);
  if (!call.key) {
    call.services.context.observer.denied({core::Denial::Cause::unknown_token, call.request.client});
    throw Refusal(ErrorCode::bad_token, "that key is unknown here, or was revoked");
  }
  if (call.key->scope < needed) throw Refusal(reasons::scope_too_small, "that key's scope does not cover this route");
}

core::Task<> AdminGate::authorise(Call& call) {
  if (net::is_cross_origin(call.request)) {
    throw Refusal(reasons::foreign_origin, "the admin port answers no page but its own");
  }
  const std::optional<core::TokenHash> hash = hash_of_key(call.request);
  if (!hash) throw key_needed();
  const core::Instant now = context_.timeline.steady();
  std::erase_if(lately_accepted_, [now](const auto& entry) { return entry.second.at + key_remembered_for < now; });
  const bool guess = !lately_accepted_.contains(*hash);
  if (guess) take_guess(call.request.client);
  try {
    co_await api::authorise(call, core::KeyScope::admin);
  } catch (const Refusal& refusal) {
    if (guess && refusal.code() != ErrorCode::bad_token) give_guess_back(call.request.client);
    if (refusal.code() != ErrorCode::unavailable) lately_accepted_.erase(*hash);
    const auto known = lately_accepted_.find(*hash);
    if (known == lately_accepted_.end() || call.request.method != "GET") throw;
    call.key = known->second.key;
    co_return;
  }
  if (guess) give_guess_back(call.request.client);
  lately_accepted_[*hash] = {*call.key, now};
}

void AdminGate::take_guess(const std::string& address) {
  if (!context_.settings.rate_limits) return;
  const core::Instant now = context_.timeline.now();
  std::erase_if(guesses_, [now](const auto& entry) { return entry.second.full(now); });
  if (const std::optional<Duration> wait = guesses_[address].take(context_.settings.logins, now)) {
    context_.observer.limited({.setting = "login-rate", .address = address});
    throw Refusal(reasons::too_many_logins, "too many wrong keys from your address", wait);
  }
}

void AdminGate::give_guess_back(const std::string& address) {
  if (const auto found = guesses_.find(address); found != guesses_.end())
    found->second.give_back(context_.settings.logins);
}

}  // namespace weiqian::api
