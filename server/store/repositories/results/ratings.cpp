#include "server/store/repositories/results/ratings.hpp"

#include <algorithm>
#include <cmath>

namespace weiqian::store {

double wilson_lower_bound(std::int64_t wins, std::int64_t games) {
  if (games == 0) return 0;
  constexpr double z = 1.96;
  const auto n = static_cast<double>(games);
  const double rate = static_cast<double>(wins) / n;
  const double spread = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n));
  return std::max(0.0, (rate + z * z / (2 * n) - spread) / (1 + z * z / n));
}

void rate_players(Database& database, const Batch& players) {
  constexpr int games_to_be_listed = 10;
  Batch ratings("player text, game text, rating bigint");
  for (const auto& [player, game, wins, games, banned] : database.query<Text, Text, std::int64_t, std::int64_t, bool>(
           players,
           "SELECT p.id, game, rated_wins, rated_games, banned FROM batch "
           "JOIN players p ON p.id = batch.id JOIN totals ON player = batch.id "
           "WHERE coalesce(username, external_id) IS NOT NULL AND games_to_end >= $1",
           {games_to_be_listed})) {
    const double rating = wilson_lower_bound(wins, games);
    ratings.add(player, game, banned ? SqlValue() : SqlValue(std::llround(rating * rating_scale)));
  }
  database.run(ratings,
               "UPDATE totals SET rating = batch.rating FROM batch "
               "WHERE totals.player = batch.player AND totals.game = batch.game");
}

}  // namespace weiqian::store
