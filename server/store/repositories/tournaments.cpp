#include "server/store/repositories/tournaments.hpp"

#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/entrant_names.hpp"
#include "server/store/repositories/players/players.hpp"
#include "server/store/repositories/results/result_feed.hpp"
#include "server/store/sql/errors.hpp"

namespace weiqian::store {
namespace {

/// `selection` follows `FROM tournaments`.
std::vector<core::StoredTournament> read_tournaments(Database& database, const std::string& selection,
                                                     const Row& parameters) {
  std::vector<core::StoredTournament> found;
  for (auto& [id, code, status_name, version, created_at, ended_at, request, record] :
       database.query<Text, Text, Text, std::int64_t, core::Instant, std::optional<core::Instant>, std::optional<Text>,
                      Text>(
           "SELECT id, code, status, version, created_at, ended_at, request, record FROM tournaments " + selection,
           parameters)) {
    const auto status = from_name<core::TournamentStatus>(status_name);
    if (!status) throw BadData("a tournament has an unknown status");
    found.push_back({{id, code, *status, version, created_at, ended_at, request}, std::move(record)});
  }
  return found;
}

/// In one statement, so that a table cannot slip between two looks.
void add_traces(Database& database, const Batch& tables, std::map<core::TableId, core::TableTrace>& traces) {
  using Found = std::optional<int>;
  for (const auto& [table, live, set_aside, in_outbox, logged] : database.query<Text, Found, Found, Found, Found>(
           tables,
           "SELECT batch.id, (SELECT 1 FROM live_tables t WHERE t.id = batch.id), "
           "(SELECT 1 FROM set_aside_tables s WHERE s.id = batch.id), "
           "(SELECT 1 FROM outbox WHERE table_id = batch.id LIMIT 1), "
           "(SELECT 1 FROM game_results WHERE table_id = batch.id) FROM batch")) {
    if (live) traces.emplace(table, core::TableTrace::live);
    if (set_aside) traces.emplace(table, core::TableTrace::set_aside);
    if (in_outbox || logged) traces.emplace(table, core::TableTrace::finished);
  }
}

}  // namespace

bool SqlTournamentStore::add_tournament(const core::StoredTournament& tournament) {
  const core::TournamentHeading& heading = tournament.heading;
  Transaction transaction(database_);
  const Rows added = database_.run(
      "INSERT INTO tournaments (id, code, request, status, version, created_at, record) "
      "VALUES ($1, $2, nullif($3, ''), $4, $5, $6, $7) ON CONFLICT DO NOTHING RETURNING 1",
      {heading.id, heading.code, heading.request.value_or(""), Text(name_of(heading.status)), heading.version,
       heading.created_at, SqlValue::bytes(tournament.record)});
  if (added.empty()) return false;
  post_control_event(database_, {.kind = ControlKind::tournament, .body = heading.id}, heading.created_at);
  transaction.commit();
  return true;
}

bool SqlTournamentStore::replace_tournament(const core::TournamentWrite& write, core::Instant now) {
  const core::TournamentHeading& heading = write.tournament.heading;
  Transaction transaction(database_);
  const Rows replaced = database_.run(
      "UPDATE tournaments SET version = version + 1, status = $3, record = $4 WHERE id = $1 AND version = $2 RETURNING "
      "1",
      {heading.id, heading.version - 1, Text(name_of(heading.status)), SqlValue::bytes(write.tournament.record)});
  if (replaced.empty()) return false;
  if (heading.ended_at) {
    database_.run("UPDATE tournaments SET ended_at = $2, webhook_due = 1 WHERE id = $1 AND ended_at IS NULL",
                  {heading.id, *heading.ended_at});
  }

  Batch players("id text, entered bigint");
  for (const core::PlayerId& player : write.entered) players.add(player, true);
  for (const core::PlayerId& player : write.released) players.add(player, false);
  // In order, as whoever stores their results locks them.
  database_.run(players, "SELECT 1 FROM batch JOIN players p ON p.id = batch.id" + database_.locking_rows("p.id"));
  database_.run(players,
                "UPDATE players SET tournament = CASE WHEN batch.entered = 1 THEN $1 END FROM batch "
                "WHERE players.id = batch.id AND (batch.entered = 1 OR tournament = $1)",
                {heading.id});
  drop_entrant_names(database_, heading.id, batch_of_ids(write.entered));
  Batch leavers("player text, tournament text");
  for (const core::PlayerId& player : write.released) leavers.add(player, heading.id);
  keep_entrant_names(database_, leavers);
  if (write.urgent) post_control_event(database_, {.kind = ControlKind::tournament, .body = heading.id}, now);
  transaction.commit();
  return true;
}

std::optional<core::StoredTournament> SqlTournamentStore::find_tournament(const std::string& key) {
  auto found = read_tournaments(database_, "WHERE id = $1 OR code = $1 OR request = $1", {key});
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::optional<std::int64_t> SqlTournamentStore::tournament_version(const core::TournamentId& id) {
  const auto versions = database_.query<std::int64_t>("SELECT version FROM tournaments WHERE id = $1", {id});
  return versions.empty() ? std::nullopt : std::optional(versions.front());
}

std::vector<core::StoredTournament> SqlTournamentStore::list_tournaments(const std::optional<core::TournamentId>& after,
                                                                         int limit) {
  const std::string page = "ORDER BY created_at DESC, id DESC LIMIT $1";
  if (!after) return read_tournaments(database_, page, {limit});
  return read_tournaments(database_,
                          "WHERE (created_at, id) < (SELECT created_at, id FROM tournaments WHERE id = $2) " + page,
                          {limit, *after});
}

std::vector<core::LoggedResult> SqlTournamentStore::tournament_results(const core::TournamentId& id,
                                                                       std::int64_t after) {
  return read_results(database_, "WHERE tournament = $1 AND number + 0 > $2 ORDER BY number + 0", {id, after});
}

std::map<core::PlayerId, core::Profile> SqlTournamentStore::find_profiles(const std::vector<core::PlayerId>& players) {
  std::map<core::PlayerId, core::Profile> profiles;
  for (auto& [id, player] : find_players(database_, batch_of_ids(players), "JOIN players p ON p.id = batch.id")) {
    profiles.emplace(id, std::move(player.profile));
  }
  return profiles;
}

std::map<core::PlayerId, core::Profile> SqlTournamentStore::find_entrants(const core::TournamentId& id,
                                                                          const std::vector<core::PlayerId>& players) {
  const std::map<core::PlayerId, std::string> kept = read_entrant_names(database_, id, batch_of_ids(players));
  std::map<core::PlayerId, core::Profile> profiles = find_profiles(players);
  for (auto& [player, profile] : profiles) {
    if (kept.contains(player)) profile.name = kept.at(player);
  }
  return profiles;
}

std::map<core::TableId, core::TableTrace> SqlTournamentStore::trace_tables(const std::vector<core::TableId>& tables) {
  std::map<core::TableId, core::TableTrace> traces;
  const Batch ids = batch_of_ids(tables);
  // In the order in which a game moves.
  if (spool_ != nullptr) add_traces(*spool_, ids, traces);
  add_traces(database_, ids, traces);
  return traces;
}

std::int64_t cancel_tournaments_in_play(Database& database, core::Instant now) {
  Transaction transaction(database);
  const Batch cancelled("id text", database.run("UPDATE tournaments SET status = 'cancelled', version = version + 1, "
                                                "ended_at = $1, webhook_due = 1 WHERE status = 'playing' RETURNING id",
                                                {now}));
  const Batch leavers(
      "player text, tournament text",
      database.run(cancelled, "SELECT id, tournament FROM players WHERE tournament IN (SELECT id FROM batch)"));
  keep_entrant_names(database, leavers);
  database.run(cancelled, "UPDATE players SET tournament = NULL WHERE tournament IN (SELECT id FROM batch)");
  transaction.commit();
  return std::ssize(cancelled.rows());
}

}  // namespace weiqian::store
