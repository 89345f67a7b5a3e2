#include "server/core/accounts/authenticator.hpp"

#include <algorithm>

#include "protocol/names/names.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/sessions/admission.hpp"
#include "server/core/tables/table_registry.hpp"

namespace weiqian::core {
namespace {

std::vector<SignIn> store_guests(Stores& stores, const std::vector<Guest>& guests, Instant now) {
  stores.players.add_guests(guests, now);
  std::vector<SignIn> sign_ins;
  sign_ins.reserve(guests.size());
  for (const Guest& guest : guests) sign_ins.push_back({{guest.id, guest.name}});
  return sign_ins;
}

std::vector<std::optional<SignIn>> look_up_tokens(Stores& stores, const std::vector<TokenHash>& tokens, Instant now) {
  return stores.players.sign_in(tokens, now);
}

std::vector<std::optional<Identity>> store_visits(Stores& stores, const std::vector<ExternalVisit>& visits,
                                                  Instant now) {
  std::vector<ExternalPlayer> people(visits.size());
  std::ranges::transform(visits, people.begin(), &ExternalVisit::player);
  const std::vector<Profile> profiles = stores.players.obtain_external(people, now);

  std::vector<std::string> tokens;
  std::vector<TokenHash> hashes;
  std::vector<ExpiringToken> stored;
  for (std::size_t index = 0; index < visits.size(); ++index) {
    tokens.push_back(new_token(*visits[index].secrets, profiles[index].id));
    hashes.push_back(hash_token(tokens.back()));
    stored.push_back({hashes.back(), profiles[index].id, visits[index].expires_at});
  }
  stores.players.add_expiring_tokens(stored, now);

  const auto sign_ins = stores.players.sign_in(hashes, now);
  std::vector<std::optional<Identity>> identities(visits.size());
  for (std::size_t index = 0; index < visits.size(); ++index) {
    if (const auto& sign_in = sign_ins[index]) identities[index] = Identity{*sign_in, tokens[index]};
  }
  return identities;
}

Refusal no_guests() { return {reasons::no_guests, "this server takes no guests: sign in with `login` or a `jwt`"}; }

Identity unless_banned(Observer& observer, const Principal& caller, SignIn sign_in, std::string token) {
  if (!sign_in.profile.banned) return {std::move(sign_in), std::move(token)};
  observer.denied({Denial::Cause::banned, caller.address, sign_in.profile.name});
  throw Refusal(ErrorCode::banned, "the operator has barred this player");
}

Refusal wrong_login() { return {reasons::wrong_login, "the username or the password is wrong"}; }

}  // namespace

Authenticator::Authenticator(Context& context, RateLimiter& limiter, Players& players, TableRegistry& tables,
                             Placement& placement)
    : context_(context),
      limiter_(limiter),
      players_(players),
      tables_(tables),
      placement_(placement),
      guests_(context, store_guests),
      returns_(context, look_up_tokens),
      visits_(context, store_visits) {}

Task<Identity> Authenticator::new_guest(const Principal& caller, const std::string& name) {
  if (context_.settings.no_guests) throw no_guests();
  if (!context_.live_settings.door_open) throw door_closed();
  check_name_allowed(context_, name, "name");
  limiter_.take(RateLimiter::Kind::guests, caller);
  const PlayerId id = new_player_id(context_.secrets);
  Identity identity{.token = new_token(context_.secrets, id)};
  const Guest guest{id, name, hash_token(identity.token)};
  try {
    identity.sign_in = co_await guests_.ask(guest);
  } catch (const Refusal&) {
    limiter_.give_back(RateLimiter::Kind::guests, caller);
    throw;
  }
  co_return identity;
}

Task<Identity> Authenticator::by_token(const Principal& caller, const std::string& token) {
  std::optional<SignIn> sign_in;
  try {
    sign_in = co_await returns_.ask(hash_token(token));
  } catch (const Refusal&) {
    sign_in = recall(token);
    if (!sign_in) throw;
  }
  if (!sign_in || (sign_in->expired && !is_in_game(*sign_in))) {
    context_.observer.denied({Denial::Cause::unknown_token, caller.address});
    throw Refusal(ErrorCode::bad_token, "that token is unknown here, has expired, or was revoked");
  }
  if (context_.settings.no_guests && sign_in->profile.kind == PlayerKind::guest) throw no_guests();
  co_return unless_banned(context_.observer, caller, std::move(*sign_in), token);
}

/// Lets a player back to their table while the database is away.
std::optional<SignIn> Authenticator::recall(const std::string& token) const {
  // One node of several cannot tell which connection is the newest, and its tables wait for the database anyway.
  const PlayerPtr player = placement_.sole_node() ? players_.find(player_named_by(token)) : nullptr;
  if (!player || std::ranges::count(player->tokens, hash_token(token)) == 0) return std::nullopt;
  // Only the database knows when a token expires.
  if (player->profile.kind == PlayerKind::external && tables_.seat_of(*player) == nullptr) return std::nullopt;
  return SignIn{player->profile};
}

bool Authenticator::is_in_game(const SignIn& sign_in) const {
  const PlayerPtr player = players_.find(sign_in.profile.id);
  return sign_in.seat || sign_in.profile.tournament || (player && tables_.seat_of(*player) != nullptr) ||
         !tables_.dormant().table_of(sign_in.profile.id).empty();
}

Task<Identity> Authenticator::by_jwt(const Principal& caller, const std::string& jwt) {
  const JwtClaims claims = co_await check_jwt(caller, jwt);
  const std::string name = name_if_allowed(context_, fit_name(claims.name));
  const ExternalVisit visit{
      {claims.subject, name, new_player_id(context_.secrets)}, claims.expires_at, &context_.secrets};
  std::optional<Identity> identity;
  try {
    if (!context_.live_settings.door_open) {
      const auto check_known = [subject = claims.subject](Stores& stores) {
        if (!stores.players.find_external(subject)) throw door_closed();
        return true;
      };
      co_await context_.ask(Lane::players, check_known);
    }
    identity = co_await visits_.ask(visit);
  } catch (const Refusal&) {
    // A reload of the site's page brings a JWT, and their game goes on while the database is away.
    const PlayerPtr player = placement_.sole_node() ? players_.find_external(claims.subject) : nullptr;
    if (!player || tables_.seat_of(*player) == nullptr) throw;
    identity = Identity{{player->profile}, new_token(context_.secrets, player->id())};
  }
  if (!identity) throw Refusal(ErrorCode::bad_token, "the JWT has just expired, or its player has just been deleted");
  co_return unless_banned(context_.observer, caller, std::move(identity->sign_in), std::move(identity->token));
}

Task<JwtClaims> Authenticator::check_jwt(const Principal& caller, const std::string& jwt) {
  try {
    JwtVerifier* const verifier = context_.jwts;
    if (verifier == nullptr) throw Refusal(ErrorCode::bad_token, "this server takes no JWTs");
    if (const auto claims = verifier->verify(jwt, context_.timeline.wall())) co_return *claims;

    const auto fetch = [verifier](Stores&) { return verifier->fetch_keys(); };
    const bool fetched = co_await context_.ask(Lane::jwks, fetch);
    if (const auto claims = verifier->verify(jwt, context_.timeline.wall())) co_return *claims;
    if (!fetched) throw unavailable(reasons::jwks_away, "the keys to check the JWT cannot be fetched just now");
    throw Refusal(ErrorCode::bad_token, "the JWT is not signed by any of the issuer's keys");
  } catch (const Refusal& refusal) {
    if (refusal.code() == ErrorCode::bad_token) context_.observer.denied({Denial::Cause::bad_jwt, caller.address});
    throw;
  }
}

Task<Identity> Authenticator::by_password(const Principal& caller, const request::Login& login) {
  const std::optional<Account> account = co_await check_password(caller, login.username, login.password);
  if (!account) throw wrong_login();
  const std::string token = new_token(context_.secrets, account->player);
  const auto add_token = [account, hash = hash_token(token), now = context_.timeline.wall()](Stores& stores) {
    stores.players.add_token(*account, hash, now);
    return stores.players.sign_in({hash}, now).at(0);
  };
  std::optional<SignIn> sign_in = co_await context_.ask(Lane::players, add_token);
  // While the password was being checked, it was changed, or the account was deleted.
  if (!sign_in) throw wrong_login();
  co_return unless_banned(context_.observer, caller, std::move(*sign_in), token);
}

Task<Account> Authenticator::confirm(const Principal& caller, const std::string& password) {
  const std::string username = caller.player->profile.username.value();
  const std::optional<Account> account = co_await check_password(caller, username, password);
  if (!account || account->player != caller.player->id()) throw wrong_password();
  co_return *account;
}

Task<std::optional<Account>> Authenticator::check_password(const Principal& caller, const std::string& username,
                                                           const std::string& password) {
  // Taken beforehand, so that guesses cannot outrun the limit by coming at once. Only a wrong one keeps it.
  limiter_.take(RateLimiter::Kind::logins, caller);
  std::optional<Account> account;
  bool right = false;
  try {
    const auto find = [key = username_key(username)](Stores& stores) { return stores.players.find_account(key); };
    account = co_await context_.ask(Lane::players, find);
    if (!account) {
      context_.observer.denied({Denial::Cause::unknown_username, caller.address});
      co_return std::nullopt;
    }
    const auto check = [&secrets = context_.secrets, hash = account->password_hash, password](Stores&) {
      return secrets.check_password(hash, password);
    };
    right = co_await context_.ask(Lane::passwords, check);
  } catch (const Refusal&) {
    limiter_.give_back(RateLimiter::Kind::logins, caller);
    throw;
  }
  if (!right) {
    context_.observer.denied({Denial::Cause::wrong_password, caller.address, account->username});
    co_return std::nullopt;
  }
  limiter_.give_back(RateLimiter::Kind::logins, caller);
  co_return account;
}

}  // namespace weiqian::core
