#include "server/store/repositories/players/erasure.hpp"

#include "server/store/repositories/admin/audit_log.hpp"

namespace weiqian::store {
namespace {

/// Returns how many rows went. Fewer than `most` means that none is left.
std::int64_t erase_rows_of(Database& database, const SqlValue& player, std::int64_t most) {
  const Batch tokens("id text", database.run("SELECT hash FROM tokens WHERE player = $1 LIMIT $2", {player, most}));
  database.run(tokens, "DELETE FROM tokens WHERE hash IN (SELECT id FROM batch)");
  const Batch games("id text", database.run("SELECT table_id FROM results WHERE player = $1 LIMIT $2",
                                            {player, most - std::ssize(tokens.rows())}));
  // Not `player = $1`, which would let the planner read all of theirs by that index for each game.
  database.run(games, "DELETE FROM results WHERE table_id IN (SELECT id FROM batch) AND player || '' = $1", {player});
  database.run(games,
               "DELETE FROM replays WHERE id IN (SELECT id FROM batch) "
               "AND NOT EXISTS (SELECT 1 FROM results WHERE table_id = replays.id)");
  return std::ssize(tokens.rows()) + std::ssize(games.rows());
}

void erase_slice(Database& database, const Rows& players) {
  // Otherwise two who share a game could go at once, and each leave its replay for the other's sake.
  database.lock(lock_key::erasures);
  std::int64_t room = rows_per_erasure;
  for (const Row& player : players) {
    room -= erase_rows_of(database, player.front(), room);
    if (room == 0) return;
    database.run("DELETE FROM erasures WHERE player = $1", player);
  }
}

}  // namespace

void erase_players(Database& database, const Batch& ids) {
  // First, because that waits for any result of theirs that is being stored, and keeps out later ones.
  const Batch deleted("player text",
                      database.run(ids, "DELETE FROM players WHERE id IN (SELECT id FROM batch) RETURNING id"));
  for (const std::string table : {"totals", "bulletins", "entrant_names"}) {
    database.run(ids, "DELETE FROM " + table + " WHERE player IN (SELECT id FROM batch)");
  }
  erase_from_audit(database, ids);
  database.insert("erasures", deleted, "ON CONFLICT DO NOTHING");
  erase_slice(database, deleted.rows());
}

bool continue_erasing(Database& database) {
  const Rows players = database.run("SELECT player FROM erasures ORDER BY player LIMIT $1", {rows_per_erasure});
  if (players.empty()) return false;
  Transaction transaction(database);
  erase_slice(database, players);
  transaction.commit();
  return true;
}

}  // namespace weiqian::store
