#include "server/core/matchmaking/rematches.hpp"

#include "server/core/tables/state/header.hpp"

namespace weiqian::core {
namespace {

using LastGame = Rematches::LastGame;

Refusal nothing_to_rematch() {
  return {reasons::nothing_to_rematch, "a rematch is for a stored game that you played to its end"};
}

LastGame last_game_of(const TableState& table, const PlayerId& player) {
  // It would take its players away from their next round.
  if (table.tournament) throw Refusal(reasons::nothing_to_rematch, "a tournament's game has no rematch");
  // Among friends, whoever lost their link may still play the next game, though nobody waits for them.
  const SeatSet welcome = table.policy.hosted ? table.seats.people() : table.stayers();
  if (!table.over() || (table.seats.of(player) & welcome).empty()) throw nothing_to_rematch();
  return {static_cast<const TableRecord&>(table), table.stayers(), table.play.result()->leader};
}

/// Runs on a worker.
LastGame read_last_game(Stores& stores, const games::Registry& registry, const PlayerId& player,
                        std::optional<TableId> table) {
  if (!table) {
    const std::vector<HistoryEntry> newest = stores.queries.history(player, std::nullopt, {.limit = 1}).value().entries;
    if (newest.empty()) throw nothing_to_rematch();
    table = newest.front().table;
  }
  const FoundTable found = stores.tables.find_table(*table);
  const auto* game = std::get_if<ArchivedGame>(&found);
  if (game == nullptr) throw nothing_to_rematch();
  try {
    return last_game_of(read_archived(*game, registry.rulesets()), player);
  } catch (const games::BadRecord& error) {
    throw Refusal(reasons::replay_unreadable, std::string("that game cannot be read: ") + error.what());
  }
}

/// The same options, clock and bots, and of the people only the one who asks.
void fill_rematch(TableRecord& record, const LastGame& last, const Player& player) {
  const TableRecord& before = last.record;
  const SeatSet own = before.seats.of(player.id());
  record.options = before.options;
  if (before.mode == record.mode) {
    record.policy.timed = before.policy.timed;
    record.policy.idle_timeout = before.policy.idle_timeout;
  }
  for (const SeatSet seats : {own, before.seats.all() - before.seats.people()}) {
    for (const Seat seat : seats) {
      const Occupant& was = before.seats[seat];
      record.seats.add({.player = was.player, .name = was.name, .opens = last.leader == seat});
    }
  }
  if (!record.policy.shared) return;
  record.rematch = Rematch{before.id};
  for (const Seat seat : last.stayers - own) {
    const Occupant& was = before.seats[seat];
    if (!was.deleted) record.rematch->expected.push_back({*was.player, was.name, last.leader == seat});
  }
}

}  // namespace

Task<Destination> Rematches::ask(const PlayerPtr& player, const std::optional<TableId>& named) {
  if (Table* own = tables_.seat_of(*player); own != nullptr && named && own->state().follows(*named)) {
    own->gate().check_responsive();
    co_return own;
  }
  lobby_.check_free(*player);
  const LastGame last = co_await recall(*player, named);
  const TableRecord& before = last.record;

  if (tables_.find_rematch_of(before.id) == nullptr) {
    TableRecord record = tables_.draft(before.rules, before.policy.shared ? Mode::private_table : before.mode);
    fill_rematch(record, last, *player);
    tables_.check_room();
    co_await lobby_.claim(*player, record.id, record.code);
    std::optional<TableLocation> earlier;
    if (record.rematch) earlier = co_await placement_.claim_rematch(before.id, record.id);
    lobby_.check_free(*player);

    // Somebody else's may have opened here while the claims were made.
    if (tables_.find_rematch_of(before.id) == nullptr) {
      if (!earlier) co_return &tables_.open(std::move(record));
      if (placement_.is_here(*earlier)) throw on_its_way();
      co_await lobby_.send_to(*player, *earlier);
      co_return *earlier;
    }
  }
  const Table& rematch = *tables_.find_rematch_of(before.id);
  if (!rematch.state().seats.open()) {
    throw Refusal(reasons::rematch_closed, "the rematch has begun without you").with_table(rematch.id());
  }
  co_return co_await lobby_.sit(player, rematch);
}

Task<LastGame> Rematches::recall(const Player& player, const std::optional<TableId>& named) {
  if (const Table* table = named ? tables_.find(*named) : tables_.finished_by(player)) {
    co_return last_game_of(table->state(), player.id());
  }
  const auto read = [registry = context_.registry, id = player.id(), named](Stores& stores) {
    return read_last_game(stores, *registry, id, named);
  };
  co_return co_await context_.ask(Lane::reads, read);
}

}  // namespace weiqian::core
