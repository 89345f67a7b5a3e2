#include "server/store/repositories/players/players.hpp"

#include <algorithm>
#include <set>

#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/erasure.hpp"
#include "server/store/repositories/players/roll_call.hpp"
#include "server/store/repositories/players/search.hpp"
#include "server/store/repositories/players/usernames.hpp"
#include "server/store/repositories/results/ratings.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

/// When a player or a token was last seen matters only for pruning, so most sign-ins need write nothing.
constexpr Duration seen_at_precision = std::chrono::hours(1);

void insert_guests(Database& database, const std::vector<core::Guest>& guests, core::Instant now) {
  Batch people("id text, name text, search_key text, created_at bigint, seen_at bigint");
  Batch tokens("hash text, player text, created_at bigint");
  for (const core::Guest& guest : guests) {
    people.add(guest.id, guest.name, search_key(guest.name), now, now);
    tokens.add(guest.token, guest.id, now);
  }
  database.insert("players", people, "ON CONFLICT DO NOTHING");
  database.insert("tokens", tokens, "ON CONFLICT DO NOTHING");
}

void drop_excess_tokens(Database& database, const core::PlayerId& player, const core::TokenHash& newest) {
  // Release 1.0.0 had no bound, so there may be too many to take at once.
  database.run(
      "DELETE FROM tokens WHERE hash IN (SELECT hash FROM tokens WHERE player = $1 AND hash <> $2 "
      "ORDER BY coalesce(used_at, created_at) DESC, hash LIMIT $3 OFFSET $4)",
      {player, newest, rows_per_erasure, max_tokens_per_player - 1});
}

}  // namespace

std::map<std::string, StoredPlayer> find_players(Database& database, const Batch& keys, const std::string& join) {
  std::map<std::string, StoredPlayer> found;
  for (const auto& [key, id, name, username, banned, strikes, cooldown_until, seen_at, external_id, tournament] :
       database.query<Text, Text, Text, std::optional<Text>, bool, int, core::Instant, core::Instant,
                      std::optional<Text>, std::optional<Text>>(
           keys,
           "SELECT batch.id, p.id, name, username, banned, strikes, cooldown_until, seen_at, external_id, "
           "p.tournament FROM batch " +
               join)) {
    const core::PlayerKind kind = core::kind_of(username, external_id);
    found[key] = {{id, name, username, banned, {strikes, cooldown_until}, kind, external_id, tournament}, seen_at};
  }
  return found;
}

void SqlPlayerStore::add_guests(const std::vector<core::Guest>& guests, core::Instant now) {
  Transaction transaction(database_);
  insert_guests(database_, guests, now);
  transaction.commit();
}

void SqlPlayerStore::try_adding_guests() {
  // One alone would fit in a gap of the last page. No player's id or token's hash looks like these.
  constexpr int crowd = 200;
  std::vector<core::Guest> guests;
  guests.reserve(crowd);
  Batch ids("id text");
  for (int number = 0; number < crowd; ++number) {
    const std::string id = "trial " + std::to_string(number);
    guests.push_back({id, id, id});
    ids.add(id);
  }
  // It commits, since that is when SQLite writes.
  Transaction transaction(database_);
  insert_guests(database_, guests, wall_clock());
  database_.run(ids, "DELETE FROM tokens WHERE hash IN (SELECT id FROM batch)");
  database_.run(ids, "DELETE FROM players WHERE id IN (SELECT id FROM batch)");
  transaction.commit();
}

std::vector<std::optional<core::SignIn>> SqlPlayerStore::sign_in(const std::vector<core::TokenHash>& tokens,
                                                                 core::Instant now) {
  const auto players =
      find_players(database_, batch_of_ids(tokens), "JOIN tokens ON hash = batch.id JOIN players p ON p.id = player");
  std::set<core::PlayerId> long_unseen;
  for (const auto& [token, player] : players) {
    if (player.seen_at + seen_at_precision <= now) long_unseen.insert(player.profile.id);
  }
  const Batch long_unused("id text", database_.run(batch_of_ids(tokens),
                                                   "SELECT hash FROM batch JOIN tokens ON hash = batch.id "
                                                   "WHERE coalesce(used_at, created_at) <= $1 ORDER BY hash",
                                                   {now - seen_at_precision}));
  if (!long_unseen.empty() || !long_unused.empty()) {
    Transaction transaction(database_);
    database_.run(batch_of_ids(long_unseen), "UPDATE players SET seen_at = $1 FROM batch WHERE players.id = batch.id",
                  {now});
    database_.run(long_unused, "UPDATE tokens SET used_at = $1 FROM batch WHERE hash = batch.id", {now});
    transaction.commit();
  }
  Batch may_expire("id text");
  for (const auto& [token, player] : players) {
    if (player.profile.external_id) may_expire.add(token);
  }
  const auto expired = database_.query<Text>(
      may_expire, "SELECT hash FROM batch JOIN tokens ON hash = batch.id WHERE expires_at <= $1", {now});
  std::vector<std::optional<core::SignIn>> answers(tokens.size());
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (const auto found = players.find(tokens[index]); found != players.end())
      answers[index] =
          core::SignIn{.profile = found->second.profile, .expired = std::ranges::count(expired, tokens[index]) > 0};
  }
  return answers;
}

std::optional<core::Account> SqlPlayerStore::find_account(const std::string& username_key) {
  const auto rows = database_.query<Text, Text, Text>(
      "SELECT id, username, password_hash FROM players WHERE username_key = $1", {username_key});
  if (rows.empty()) return std::nullopt;
  const auto& [player, username, password_hash] = rows.front();
  return core::Account{player, username, username_key, password_hash};
}

core::Registration SqlPlayerStore::add_account(const core::Account& account) try {
  update_skeletons(database_);  // A node of release 1.0.0 may have added accounts since this one started.
  Transaction transaction(database_);
  const core::Registration outcome = claim_username(database_, account);
  if (outcome == core::Registration::added) rate_players(database_, Batch("id text", {{account.player}}));
  transaction.commit();
  return outcome;
} catch (const Duplicate&) {
  return core::Registration::taken;  // By such a node, which takes no lock: the index of usernames refused it.
}

void SqlPlayerStore::add_token(const core::Account& account, const core::TokenHash& token, core::Instant now) {
  // The lock puts this wholly before a change of password, which then revokes the token, or wholly after it.
  Transaction transaction(database_);
  database_.run(
      "INSERT INTO tokens (hash, player, created_at) SELECT $2, id, $3 FROM players "
      "WHERE id = $1 AND password_hash = $4" +
          database_.locking_rows("id") + " ON CONFLICT DO NOTHING",
      {account.player, token, now, account.password_hash});
  drop_excess_tokens(database_, account.player, token);
  transaction.commit();
}

std::vector<core::Profile> SqlPlayerStore::obtain_external(const std::vector<core::ExternalPlayer>& people,
                                                           core::Instant now) {
  // In order, so that two nodes never wait for each other.
  std::map<std::string, const core::ExternalPlayer*> wanted;
  for (const core::ExternalPlayer& person : people) wanted[person.external_id] = &person;
  Batch keys("id text");
  for (const auto& [external_id, person] : wanted) keys.add(external_id);
  const auto find = [&] { return find_players(database_, keys, "JOIN players p ON p.external_id = batch.id"); };

  auto found = find();
  Batch newcomers("id text, name text, search_key text, external_id text, created_at bigint, seen_at bigint");
  for (const auto& [external_id, person] : wanted) {
    const std::string name = person->name.empty() ? core::unnamed_player : person->name;
    if (!found.contains(external_id)) newcomers.add(person->id, name, search_key(name), external_id, now, now);
  }
  if (!newcomers.empty()) {
    Transaction transaction(database_);
    database_.insert("players", newcomers, "ON CONFLICT DO NOTHING");
    found = find();
    transaction.commit();
  }

  std::vector<core::Profile> profiles;
  for (const core::ExternalPlayer& person : people) {
    core::Profile& profile = found.at(person.external_id).profile;
    if (!person.name.empty() && person.name != profile.name) rename(profile.id, profile.name = person.name, now);
    profiles.push_back(profile);
  }
  return profiles;
}

std::optional<core::PlayerId> SqlPlayerStore::find_external(const std::string& external_id) {
  const auto ids = database_.query<Text>("SELECT id FROM players WHERE external_id = $1", {external_id});
  return ids.empty() ? std::nullopt : std::optional(ids.front());
}

void SqlPlayerStore::add_expiring_tokens(const std::vector<core::ExpiringToken>& added, core::Instant now) {
  Batch owners("id text");
  for (const core::ExpiringToken& token : added) owners.add(token.player);
  Transaction transaction(database_);
  const auto present = database_.query<Text>(
      owners, "SELECT p.id FROM batch JOIN players p ON p.id = batch.id" + database_.locking_rows("p.id"));
  Batch tokens("hash text, player text, created_at bigint, expires_at bigint");
  std::map<core::PlayerId, core::TokenHash> newest;
  for (const auto& [hash, player, expires_at] : added) {
    if (std::ranges::count(present, player) == 0) continue;
    tokens.add(hash, player, now, expires_at);
    newest[player] = hash;
  }
  database_.insert("tokens", tokens, "ON CONFLICT DO NOTHING");
  for (const auto& [player, hash] : newest) drop_excess_tokens(database_, player, hash);
  transaction.commit();
}

std::vector<core::TokenHash> SqlPlayerStore::valid_tokens(const core::PlayerId& player) {
  return database_.query<Text>("SELECT hash FROM tokens JOIN players ON id = player WHERE player = $1 AND banned = 0",
                               {player});
}

void SqlPlayerStore::revoke_token(const core::TokenHash& token) {
  change(database_, "DELETE FROM tokens WHERE hash = $1", {token});
}

void SqlPlayerStore::revoke_tokens(const core::PlayerId& player, core::Instant now) {
  Transaction transaction(database_);
  if (!lock_player(database_, player)) return;
  sign_out(database_, player, {}, now);
  transaction.commit();
}

bool SqlPlayerStore::change_password(const core::Account& account, const std::string& new_hash,
                                     const core::TokenHash& kept, core::Instant now) {
  Transaction transaction(database_);
  const Rows changed =
      database_.run("UPDATE players SET password_hash = $3 WHERE id = $1 AND password_hash = $2 RETURNING 1",
                    {account.player, account.password_hash, new_hash});
  if (changed.empty()) return false;
  sign_out(database_, account.player, kept, now);
  transaction.commit();
  return true;
}

void SqlPlayerStore::rename(const core::PlayerId& player, const std::string& name, core::Instant now) {
  Transaction transaction(database_);
  write_name(player, name, now);
  transaction.commit();
}

void SqlPlayerStore::write_name(const core::PlayerId& player, const std::string& name, core::Instant now) {
  if (database_.run("UPDATE players SET name = $2 WHERE id = $1 RETURNING 1", {player, name}).empty()) return;
  if (node_ != no_node) post_control_event(database_, {ControlKind::renamed, player, name, node_}, now);
}

void SqlPlayerStore::delete_player(const core::PlayerId& player) {
  Transaction transaction(database_);
  write_erasure(player);
  transaction.commit();
}

void SqlPlayerStore::write_erasure(const core::PlayerId& player) {
  erase_players(database_, Batch("id text", {{player}}));
}

std::vector<core::PlayerId> SqlPlayerStore::answer_roll_call(const std::vector<core::PlayerId>& guests,
                                                             core::Instant called_at) {
  return report_present(database_, node_, guests, called_at);
}

bool lock_player(Database& database, const core::PlayerId& player) {
  return !database.run("SELECT 1 FROM players WHERE id = $1" + database.locking_rows("id"), {player}).empty();
}

void sign_out(Database& database, const core::PlayerId& player, const core::TokenHash& kept, core::Instant now) {
  database.run("DELETE FROM tokens WHERE player = $1 AND hash <> $2", {player, kept});
  post_control_event(database, {ControlKind::signed_out, player}, now);
}

}  // namespace weiqian::store
