#include "server/store/repositories/results/results.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include "server/store/repositories/results/ratings.hpp"

namespace weiqian::store {
namespace {

/// The players who still exist, and whether each is rated.
using KnownPlayers = std::map<core::PlayerId, bool>;
using NewResults = std::vector<const core::SeatResult*>;

/// While their rows are locked, nobody else stores a result of theirs, or deletes them. Taking the locks in order
/// keeps two writers from waiting for each other.
KnownPlayers lock_players(Database& database, std::span<const ResultBatch> batches) {
  std::set<core::PlayerId> ids;
  for (const ResultBatch& batch : batches) {
    for (const core::SeatResult& result : batch.results) ids.insert(result.player);
  }
  KnownPlayers known;
  for (const auto& [id, has_account] :
       database.query<Text, bool>(batch_of_ids(ids),
                                  "SELECT p.id, coalesce(username, external_id) IS NOT NULL "
                                  "FROM batch JOIN players p ON p.id = batch.id " +
                                      database.locking_rows("p.id"))) {
    known.emplace(id, has_account);
  }
  return known;
}

using SeatsWithResults = std::map<core::TableId, std::set<Seat>>;

/// Leaves out those of deleted players, which are about to be erased.
SeatsWithResults stored_seats(Database& database, std::span<const ResultBatch> batches) {
  Batch tables("id text");
  for (const ResultBatch& batch : batches) tables.add(batch.table);
  SeatsWithResults seats;
  for (const auto& [table, seat] :
       database.query<Text, Seat>(tables,
                                  "SELECT table_id, seat FROM batch JOIN results ON table_id = batch.id "
                                  "WHERE (SELECT 1 FROM players p WHERE p.id = player) = 1")) {
    seats[table].insert(seat);
  }
  return seats;
}

bool counts_in_totals(const core::SeatResult& result) { return result.ranked && result.won.has_value(); }

Insertion raised_totals(const NewResults& results) {
  struct Gain {
    int games = 0, wins = 0, games_to_end = 0, rated_games = 0, rated_wins = 0;
  };
  std::map<std::pair<core::PlayerId, std::string>, Gain> gains;
  for (const core::SeatResult* result : results) {
    if (!counts_in_totals(*result)) continue;
    const bool to_end = result->played_to_end || result->won_played_out.has_value();
    const bool rated = to_end || from_name<LeaveReason>(result->reason).has_value();
    Gain& gain = gains[{result->player, result->game}];
    gain.games += 1;
    gain.wins += *result->won ? 1 : 0;
    gain.games_to_end += to_end ? 1 : 0;
    gain.rated_games += rated ? 1 : 0;
    gain.rated_wins += rated && result->won_played_out.value_or(*result->won) ? 1 : 0;
  }
  Batch rows(
      "player text, game text, games bigint, wins bigint, games_to_end bigint, rated_games bigint, rated_wins bigint");
  for (const auto& [key, gain] : gains) {
    rows.add(key.first, key.second, gain.games, gain.wins, gain.games_to_end, gain.rated_games, gain.rated_wins);
  }
  return {"totals", std::move(rows),
          "ON CONFLICT (player, game) DO UPDATE SET "
          "games = totals.games + excluded.games, wins = totals.wins + excluded.wins, "
          "games_to_end = totals.games_to_end + excluded.games_to_end, "
          "rated_games = totals.rated_games + excluded.rated_games, "
          "rated_wins = totals.rated_wins + excluded.rated_wins"};
}

void rate_accounts(Database& database, const NewResults& results, const KnownPlayers& players) {
  std::set<core::PlayerId> accounts;
  for (const core::SeatResult* result : results) {
    if (counts_in_totals(*result) && players.at(result->player)) accounts.insert(result->player);
  }
  rate_players(database, batch_of_ids(accounts));
}

void extend_cooldowns(Database& database, const NewResults& results) {
  std::map<core::PlayerId, core::Cooldown> latest;
  for (const core::SeatResult* result : results) {
    if (!result->cooldown) continue;
    core::Cooldown& cooldown = latest[result->player];
    if (result->cooldown->until > cooldown.until) cooldown = *result->cooldown;
  }
  Batch batch("id text, strikes bigint, until bigint");
  for (const auto& [player, cooldown] : latest) batch.add(player, cooldown.strikes, cooldown.until);
  // One that ends over an hour later than a new one was set by a clock that was fast.
  database.run(batch,
               "UPDATE players SET strikes = batch.strikes, cooldown_until = batch.until FROM batch "
               "WHERE players.id = batch.id AND cooldown_until NOT BETWEEN batch.until AND batch.until + 3600000");
}

/// The database numbers the entries. People's names are left out, so that renaming or deleting one reaches the log.
void log_games(std::span<const ResultBatch> batches, std::vector<Insertion>& insertions) {
  Batch games(game_result_columns);
  Batch standings(standing_columns);
  for (const ResultBatch& batch : batches) {
    if (!batch.game_result) continue;
    const core::GameResult& game = *batch.game_result;
    const auto& part = game.tournament;
    games.add(game.table, game.game, game.mode, game.ranked, game.ended_at, game.reason,
              game.metadata.empty() ? SqlValue() : game.metadata, part ? part->tournament : SqlValue(),
              part ? part->round : SqlValue(), part ? fmt::format("{}", fmt::join(part->order, " ")) : SqlValue());
    for (const auto& [seat, player, name, score, rank, won, left, external_id] : game.standings) {
      standings.add(game.table, seat, player, player ? SqlValue() : name, score, rank, won,
                    left ? Text(name_of(*left)) : SqlValue());
    }
  }
  insertions.push_back({"game_results", std::move(games), "ON CONFLICT DO NOTHING"});
  insertions.push_back({"standings", std::move(standings), "ON CONFLICT DO NOTHING"});
}

}  // namespace

std::vector<core::PlayerId> store_results(Database& database, std::span<const ResultBatch> batches) {
  const KnownPlayers players = lock_players(database, batches);
  SeatsWithResults seats = stored_seats(database, batches);
  NewResults fresh;
  std::vector<core::PlayerId> deleted;
  Batch results(result_columns);
  Batch replays(replay_columns);
  for (const ResultBatch& batch : batches) {
    for (const core::SeatResult& result : batch.results) {
      if (!players.contains(result.player)) deleted.push_back(result.player);
      if (!players.contains(result.player) || !seats[batch.table].insert(result.seat).second) continue;
      fresh.push_back(&result);
      results.add(batch.table, result.seat, result.player, result.game, result.mode, result.ranked, result.seats,
                  result.reason, result.score, result.rank, result.won, result.played_to_end, result.at);
    }
    const bool all_deleted = !batch.results.empty() && !seats.contains(batch.table);
    if (const auto& replay = batch.replay; replay && !all_deleted) {
      replays.add(batch.table, replay->epoch, replay->ended_at, replay->rules_hash, SqlValue::bytes(replay->header),
                  SqlValue::bytes(replay->moves));
    }
  }
  std::vector<Insertion> insertions;
  insertions.push_back({"results", std::move(results), ""});
  log_games(batches, insertions);  // Before the replays, whose trigger logs the games of release 1.0.0.
  insertions.push_back({"replays", std::move(replays), "ON CONFLICT DO NOTHING"});
  insertions.push_back(raised_totals(fresh));
  database.insert_all(insertions);
  rate_accounts(database, fresh, players);
  extend_cooldowns(database, fresh);
  return deleted;
}

}  // namespace weiqian::store
