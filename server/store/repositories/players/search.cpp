#include "server/store/repositories/players/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "protocol/names/names.hpp"

namespace weiqian::store {
namespace {

constexpr int players_keyed_at_once = 500;

struct Unkeyed {
  Cursor place;
  std::string name;
  std::optional<std::string> username;
};

std::vector<Unkeyed> read_unkeyed(Database& database, const Cursor& after) {
  std::vector<Unkeyed> players;
  for (const auto& [seen_at, id, name, username] : database.query<std::int64_t, Text, Text, std::optional<Text>>(
           "SELECT seen_at, id, name, username FROM players WHERE search_key IS NULL AND (seen_at, id) < ($1, $2) "
           "ORDER BY seen_at DESC, id DESC LIMIT $3",
           {after.number, after.id, players_keyed_at_once})) {
    players.push_back({{seen_at, id}, name, username});
  }
  return players;
}

}  // namespace

std::string fold_for_search(std::string_view text) {
  std::string folded = username_key(text);
  std::erase(folded, ' ');
  return folded;
}

std::string search_key(const std::string& name, const std::optional<std::string>& username) {
  return fold_for_search(name) + (username ? ' ' + fold_for_search(*username) : "");
}

std::vector<Cursor> search_players(Database& database, const std::string& part, const Cursor& after, int most) {
  const std::string folded = fold_for_search(part);
  // These first, so that one who gets a key meanwhile is not missed. They are few, except just after an upgrade.
  std::set<Cursor, std::greater<>> found;
  for (Cursor place = after; std::ssize(found) < most;) {
    const std::vector<Unkeyed> players = read_unkeyed(database, place);
    for (const Unkeyed& player : players) {
      if (search_key(player.name, player.username).find(folded) != std::string::npos) found.insert(player.place);
    }
    if (std::ssize(players) < players_keyed_at_once) break;
    place = players.back().place;
  }
  const std::string sql = fmt::format(
      "SELECT seen_at, id FROM players WHERE search_key IS NOT NULL AND (seen_at, id) < ($1, $2) "
      "AND {}(search_key, $3) > 0 ORDER BY seen_at DESC, id DESC LIMIT $4",
      database.dialect() == Dialect::postgresql ? "strpos" : "instr");
  for (const auto& [seen_at, id] : database.query<std::int64_t, Text>(sql, {after.number, after.id, folded, most})) {
    found.insert({seen_at, id});
  }
  return {found.begin(), std::next(found.begin(), std::min<std::ptrdiff_t>(most, std::ssize(found)))};
}

bool continue_keying(Database& database) {
  Batch keys("id text, name text, username text, search_key text");
  for (const auto& [place, name, username] : read_unkeyed(database, {})) {
    keys.add(place.id, name, username.value_or(""), search_key(name, username));
  }
  if (keys.empty()) return false;
  Transaction transaction(database);
  database.run(keys, "SELECT 1 FROM batch JOIN players p ON p.id = batch.id" + database.locking_rows("p.id"));
  database.run(keys,
               "UPDATE players SET search_key = batch.search_key FROM batch WHERE players.id = batch.id "
               "AND players.name = batch.name AND coalesce(players.username, '') = batch.username");
  transaction.commit();
  return std::ssize(keys.rows()) == players_keyed_at_once;
}

}  // namespace weiqian::store
