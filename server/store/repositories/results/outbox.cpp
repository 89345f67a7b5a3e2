#include "server/store/repositories/results/outbox.hpp"

#include "server/store/repositories/tables/rulesets.hpp"

namespace weiqian::store {

std::size_t add_to_outbox(Database& database, std::vector<ResultBatch> batches) {
  Batch rows("table_id text, parcel bytea");
  std::size_t bytes = 0;
  for (ResultBatch& batch : batches) {
    const core::TableId table = batch.table;
    std::string packed = pack_batch(std::move(batch));
    bytes += packed.size();
    rows.add(table, SqlValue::bytes(std::move(packed)));
  }
  database.insert("outbox", rows);
  return bytes;
}

std::optional<core::ArchivedGame> find_in_outbox(Database& database, const core::TableId& table) {
  for (const Text& packed : database.query<Text>("SELECT parcel FROM outbox WHERE table_id = $1", {table})) {
    ResultBatch batch = unpack_batch(packed);
    if (!batch.replay) continue;
    ResultBatch::Replay& replay = *batch.replay;
    core::ArchivedGame game{
        {table, replay.epoch, std::move(replay.header),
         std::make_shared<std::string>(rules_source(database, replay.rules_hash)), std::move(replay.moves)},
        replay.ended_at,
        {replay.leavers.begin(), replay.leavers.end()}};
    for (const core::SeatResult& result : batch.results) game.names[result.player] = result.name;
    if (!batch.game_result) return game;
    for (const core::GameResult::Standing& standing : batch.game_result->standings) {
      if (standing.player) game.names.emplace(*standing.player, standing.name);
    }
    return game;
  }
  return std::nullopt;
}

std::vector<core::PlayerId> players_in_outbox(Database& database) {
  std::vector<core::PlayerId> players;
  for (std::int64_t after = 0;;) {
    const auto page = database.query<std::int64_t, Text>(
        "SELECT id, parcel FROM outbox WHERE id > $1 ORDER BY id LIMIT 200", {after});
    if (page.empty()) return players;
    for (const auto& [id, packed] : page) try {
        after = id;
        for (const core::SeatResult& result : unpack_batch(packed).results) players.push_back(result.player);
      } catch (const BadData&) {
        // The forwarder reports a batch that is damaged.
      }
  }
}

}  // namespace weiqian::store
