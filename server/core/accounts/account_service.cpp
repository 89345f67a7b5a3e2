#include "server/core/accounts/account_service.hpp"

#include <algorithm>

#include "protocol/json/fields.hpp"
#include "protocol/names/names.hpp"
#include "server/core/sessions/admission.hpp"

namespace weiqian::core {

void AccountService::learn(Player& player, const Profile& stored, const TokenHash& token) {
  // How many of a player's devices can come back to a table while the database is away.
  constexpr std::size_t tokens_remembered = 4;
  const bool new_token = std::ranges::count(player.tokens, token) == 0;
  const bool renamed = player.profile.name != stored.name || player.profile.username != stored.username;
  if (new_token) player.tokens.push_back(token);
  if (player.tokens.size() > tokens_remembered) player.tokens.erase(player.tokens.begin());

  // A forfeit may still be on its way to the database.
  const Cooldown cooldown =
      std::ranges::max(player.profile.cooldown, stored.cooldown, {}, [this](const Cooldown& each) {
        return credible(each, context_.settings.forfeit_cooldown, context_.timeline.wall()).until;
      });
  player.profile = stored;
  player.profile.cooldown = cooldown;
  if (renamed || (new_token && placement_.sole_node())) tables_.refresh(player);
}

Task<> AccountService::register_account(const Principal& caller, const request::Register& request) {
  Player& player = *caller.player;
  if (player.profile.kind != PlayerKind::guest)
    throw Refusal(reasons::already_registered, "you already have an account");
  check_name_allowed(context_, request.username, "username");

  const auto hash = [&secrets = context_.secrets, id = player.id(), request](Stores&) {
    return Account{id, request.username, username_key(request.username), secrets.hash_password(request.password)};
  };
  const Account account = co_await context_.ask(Lane::passwords, hash);
  const auto add = [account](Stores& stores) { return stores.players.add_account(account); };
  const Registration outcome = co_await context_.ask(Lane::players, add);
  if (outcome == Registration::taken) {
    throw Refusal(reasons::username_in_use, "that username is taken").with_field("username");
  }
  if (outcome == Registration::alike) {
    throw Refusal(reasons::username_alike, "that username looks like one that is taken").with_field("username");
  }

  player.profile.kind = PlayerKind::account;
  player.profile.username = account.username;
  tables_.refresh(player);
}

Task<> AccountService::rename(const Principal& caller, const std::string& name) {
  const Player& player = *caller.player;
  check_name_allowed(context_, name, "name");
  // The name is on the big screen, where the organiser has the last word.
  if (player.profile.tournament) throw Refusal(reasons::in_tournament, "an entrant keeps their name until the end");
  limiter_.take(RateLimiter::Kind::renames, caller);
  const auto store = [id = player.id(), name, now = context_.timeline.wall()](Stores& stores) {
    stores.players.rename(id, name, now);
    return true;
  };
  const auto follow = [this, id = player.id(), name] { renamed(id, name); };
  try {
    co_await change(store, follow);
  } catch (const Refusal&) {
    limiter_.give_back(RateLimiter::Kind::renames, caller);
    throw;
  }
}

Task<> AccountService::change_password(const Principal& caller, const TokenHash& kept,
                                       const request::ChangePassword& request) {
  if (!caller.player->profile.username) throw Refusal(reasons::no_account, "a guest has no password: `register` first");
  const Account account = co_await authenticator_.confirm(caller, request.password);
  const auto hash = [&secrets = context_.secrets, password = request.new_password](Stores&) {
    return secrets.hash_password(password);
  };
  const std::string new_hash = co_await context_.ask(Lane::passwords, hash);

  const auto store = [account, new_hash, kept, now = context_.timeline.wall()](Stores& stores) {
    return stores.players.change_password(account, new_hash, kept, now);
  };
  const auto follow = [this, id = account.player, kept] { keep_tokens(id, {kept}, std::nullopt); };
  const bool changed = co_await change(store, follow);
  if (!changed) throw wrong_password();
  context_.log(LogEntry::Level::info, "password changed", {}, account.player);
}

Task<> AccountService::revoke_token(const PlayerId& player, const TokenHash& token) {
  const auto store = [token](Stores& stores) {
    stores.players.revoke_token(token);
    return true;
  };
  const auto follow = [this, player, token] {
    const PlayerPtr owner = players_.find(player);
    if (owner && std::erase(owner->tokens, token) > 0) tables_.refresh(*owner);
  };
  co_await change(store, follow);
}

Task<> AccountService::revoke_all_tokens(const Player& player) {
  const auto store = [id = player.id(), now = context_.timeline.wall()](Stores& stores) {
    stores.players.revoke_tokens(id, now);
    return true;
  };
  const auto follow = [this, id = player.id(), asker = player.connection] { keep_tokens(id, {}, asker); };
  co_await change(store, follow);
}

Task<> AccountService::erase(const Principal& caller, const std::optional<std::string>& password) {
  Player& player = *caller.player;
  if (player.profile.kind == PlayerKind::account) {
    if (!password) Fields::refuse("password", "is needed to delete an account", reasons::missing_field);
    co_await authenticator_.confirm(caller, *password);
  }
  const auto erase = [id = player.id()](Stores& stores) {
    stores.players.delete_player(id);
    return true;
  };
  co_await context_.ask(Lane::players, erase);
  context_.log(LogEntry::Level::info, "player deleted", {}, player.id());
  player.tokens.clear();
}

void AccountService::renamed(const PlayerId& id, const std::string& name) {
  const PlayerPtr player = players_.find(id);
  if (!player) return;
  player->profile.name = name;
  tables_.refresh(*player);
}

void AccountService::recheck_tokens(const PlayerId& id) {
  context_.run(
      Lane::players, [id](Stores& stores) { return stores.players.valid_tokens(id); },
      [this, id](const std::optional<std::vector<TokenHash>>& valid) {
        // With no answer, any of them may be one that was revoked.
        keep_tokens(id, valid.value_or(std::vector<TokenHash>()), std::nullopt);
      });
}

Future<bool> AccountService::change(std::function<bool(Stores&)> work, std::function<void()> follow) {
  Future<bool> done;
  context_.attempt(Lane::players, std::move(work), [done, follow = std::move(follow)](const Attempt<bool>& outcome) {
    const bool* changed = std::get_if<bool>(&outcome);
    if (changed == nullptr) return done.refuse(std::get<Refusal>(outcome));
    if (*changed) follow();
    done.resolve(*changed);
  });
  return done;
}

void AccountService::keep_tokens(const PlayerId& id, const std::vector<TokenHash>& kept,
                                 std::optional<ConnectionId> spared) {
  const PlayerPtr player = players_.find(id);
  if (!player) return;
  const auto is_revoked = [&](const TokenHash& token) { return std::ranges::count(kept, token) == 0; };
  if (std::erase_if(player->tokens, is_revoked) > 0) tables_.refresh(*player);
  if (player->connection && player->connection != spared && is_revoked(sessions_.find(*player->connection)->token)) {
    sessions_.close(*player->connection, CloseCode::policy, "signed out");
  }
}

}  // namespace weiqian::core
