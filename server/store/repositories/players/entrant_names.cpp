#include "server/store/repositories/players/entrant_names.hpp"

namespace weiqian::store {

void keep_entrant_names(Database& database, const Batch& leavers) {
  // Without a WHERE, SQLite would take the second ON for the join's.
  database.run(leavers,
               "INSERT INTO entrant_names (player, tournament, name) SELECT p.id, batch.tournament, p.name "
               "FROM batch JOIN players p ON p.id = batch.player WHERE true ON CONFLICT DO NOTHING");
}

void drop_entrant_names(Database& database, const core::TournamentId& tournament, const Batch& players) {
  database.run(players, "DELETE FROM entrant_names WHERE player IN (SELECT id FROM batch) AND tournament = $1",
               {tournament});
}

std::map<core::PlayerId, std::string> read_entrant_names(Database& database, const core::TournamentId& tournament,
                                                         const Batch& players) {
  std::map<core::PlayerId, std::string> names;
  for (auto& [player, name] : database.query<Text, Text>(
           players, "SELECT player, name FROM batch JOIN entrant_names ON player = batch.id AND tournament = $1",
           {tournament})) {
    names.emplace(std::move(player), std::move(name));
  }
  return names;
}

void correct_entrant_names(Database& database, const core::PlayerId& player, const std::string& name,
                           const core::TournamentId& tournament) {
  database.run(
      "UPDATE entrant_names SET name = $2 "
      "WHERE player = $1 AND (tournament = $3 OR name = (SELECT name FROM players WHERE id = $1))",
      {player, name, tournament});
}

}  // namespace weiqian::store
