#include "server/core/handlers/account_handler.hpp"

#include "protocol/json/object_text.hpp"
#include "protocol/json/values.hpp"
#include "server/core/accounts/player_text.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::core {
namespace {

Json limits_json(const Settings& settings) {
  const auto messages_per_second =
      std::max<std::int64_t>(1, settings.messages.count * 1000LL / settings.messages.period.count());
  return {{"message_bytes", settings.max_message_bytes},
          {"name_chars", limits::name_chars},
          {"messages_per_second", settings.rate_limits ? Json(messages_per_second) : Json()},
          {"queue_window_ms", settings.queue_window.count()},
          {"idle_timeout_ms", settings.idle_timeout.count()},
          {"ready_timeout_ms", settings.ready_timeout.count()},
          {"bot_delay_ms", settings.bot_delay.count()},
          {"table_life_ms", settings.table_life.count()},
          {"solo_life_ms", settings.solo_life.count()}};
}

Json server_json(const Context& context) {
  Json server{{"version", program_version()},
              {"emotes", names_of(Emote{})},
              {"catalog", context.registry->catalog()},
              {"sandbox", context.settings.sandbox},
              {"limits", limits_json(context.settings)}};
  for (const games::Game* game : context.registry->games()) server["games"].push_back(game->id());
  for (const RulesPtr& rules : context.registry->rulesets()) {
    server["rulesets"].push_back({{"game", rules->game().id()}, {"id", rules->id()}, {"name", rules->name()}});
  }
  return server;
}

void check_own_account(const Player& player) {
  if (player.profile.kind != PlayerKind::external) return;
  throw Refusal(reasons::external_player, "the site that signed you in looks after your name and account");
}

}  // namespace

AccountHandler::AccountHandler(Context& context, Players& players, SessionRegistry& sessions,
                               Authenticator& authenticator, AccountService& accounts, Lobby& lobby,
                               RematchOffers& offers, TournamentService& tournaments)
    : context_(context),
      players_(players),
      sessions_(sessions),
      authenticator_(authenticator),
      accounts_(accounts),
      lobby_(lobby),
      offers_(offers),
      tournaments_(tournaments) {}

const std::string& AccountHandler::server_text() {
  if (described_ != context_.registry) {
    described_ = context_.registry;
    server_text_ = to_text(server_json(context_));
  }
  return server_text_;
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::NewGuest& request) {
  const Identity identity = co_await authenticator_.new_guest(session, request.name);
  co_await welcome(session, to, identity);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::Return& request) {
  const Identity identity = co_await authenticator_.by_token(session, request.token);
  co_await welcome(session, to, identity);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::PresentJwt& request) {
  const Identity identity = co_await authenticator_.by_jwt(session, request.jwt);
  co_await welcome(session, to, identity);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::Login& request) {
  if (session.player) co_await lobby_.check_free_everywhere(*session.player);
  const Identity identity = co_await authenticator_.by_password(session, request);
  co_await welcome(session, to, identity);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::Register& request) {
  check_own_account(*session.player);
  co_await accounts_.register_account(session, request);
  reply(context_, to, "registered", ObjectText().add("player", player_text(session.player->profile)).take());
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::Logout& request) {
  if (request.everywhere) {
    co_await accounts_.revoke_all_tokens(*session.player);
  } else {
    co_await accounts_.revoke_token(session.player->id(), session.token);
  }
  sessions_.sign_out(session);
  acknowledge(context_, to);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::Rename& request) {
  check_own_account(*session.player);
  co_await accounts_.rename(session, request.name);
  reply(context_, to, "renamed", ObjectText().add("player", player_text(session.player->profile)).take());
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::ChangePassword& request) {
  check_own_account(*session.player);
  co_await accounts_.change_password(session, session.token, request);
  acknowledge(context_, to);
}

Task<> AccountHandler::handle(Session& session, const ReplyTo& to, const request::DeleteAccount& request) {
  check_own_account(*session.player);
  co_await lobby_.check_free_everywhere(*session.player);
  co_await accounts_.erase(session, request.password);
  tournaments_.drop(session.player->id());
  sessions_.sign_out(session);
  acknowledge(context_, to);
}

Task<> AccountHandler::welcome(Session& session, const ReplyTo& to, Identity identity) {
  if (const PlayerId id = identity.sign_in.profile.id; lobby_.has_dormant_game(id)) {
    co_await lobby_.wake_game_of(id);
    // The token may have been revoked during that wait, and the game may doze off again during this one.
    identity = co_await authenticator_.by_token(session, identity.token);
    co_await lobby_.wake_game_of(id);
  }
  const auto& [sign_in, token] = identity;
  const PlayerPtr player = players_.obtain({sign_in.profile});
  sessions_.sign_in(session, player, hash_token(token), sign_in.number);
  accounts_.learn(*player, sign_in.profile, session.token);

  ObjectText fields;
  fields.add("player", player_text(player->profile)).add("token", token);
  const std::optional<TableId> table = lobby_.find_seat(player, sign_in);
  fields.add("table", table).add("tournament", player->profile.tournament).add("server", JsonText{server_text()});
  context_.log(LogEntry::Level::debug, "signed in", {}, player->id());
  reply(context_, to, "welcome", fields.take());
  if (const auto& notice = context_.live_settings.pinned_notice) {
    context_.network.send(session.id, pinned_notice_message(*notice));
  }
  offers_.greet(player->id());
  tournaments_.greet(*player, table.has_value());
}

}  // namespace weiqian::core
