#include "protocol/json/values.hpp"
#include "server/api/problem.hpp"
#include "server/api/routes/routes.hpp"

namespace weiqian::api {
namespace {

core::PlayerRef player_in_path(const Call& call) {
  using enum core::PlayerRef::Kind;
  constexpr std::string_view external = "external:";
  const std::string& text = call.parameter("player");
  if (text.starts_with('@')) return {username, text.substr(1)};
  if (!text.starts_with(external)) return {id, text};
  if (!call.key) throw key_needed();
  return {external_id, text.substr(external.size())};
}

}  // namespace

core::Future<core::Profile> find_player(const Call& call) {
  return call.services.context.ask(core::Lane::reads, [player = player_in_path(call)](core::Stores& stores) {
    const std::optional<core::Profile> profile = stores.api->find_player(player);
    if (!profile) throw Refusal(ErrorCode::no_such_player, "there is no such player");
    return *profile;
  });
}

Answer show_leaderboard(Call& call) {
  const request::Leaderboard asked{call.query("game"), call.paging()};
  const std::string fields = co_await call.services.queries.leaderboard(asked);
  co_return message_response("leaderboard", fields);
}

Answer show_player(Call& call) {
  const core::Profile player = co_await find_player(call);
  const std::string fields = co_await call.services.queries.profile(player, call.key.has_value());
  co_return json_response(fields);
}

Answer show_history(Call& call) {
  const request::History asked{call.query("game"), call.paging()};
  const core::Profile player = co_await find_player(call);
  const std::string fields = co_await call.services.queries.history(player.id, asked);
  co_return message_response("history", fields);
}

Answer sign_player_out(Call& call) {
  check_known_fields(call.body(), {});
  const core::Profile player = co_await find_player(call);
  const auto revoke = [entry = call.audit_entry({"player_signed_out", player.id, player.name})](core::Stores& stores) {
    stores.api->sign_player_out(entry);
    return true;
  };
  co_await call.services.context.ask(core::Lane::players, revoke);
  call.services.control.handle(core::control::SignedOut{player.id});  // Sooner than the store would tell of it.
  co_return empty_response();
}

Answer delete_player(Call& call) {
  const core::Profile player = co_await find_player(call);
  const auto erase = [entry = call.audit_entry({"player_deleted", player.id})](core::Stores& stores) {
    stores.api->erase_player(entry);
    return true;
  };
  co_await call.services.context.ask(core::Lane::players, erase);
  call.services.context.log(core::LogEntry::Level::info, "player deleted by the key " + call.key->name, {}, player.id);
  if (!call.services.context.stopping) call.services.control.handle(core::control::Removed{player.id});
  co_return empty_response();
}

}  // namespace weiqian::api
