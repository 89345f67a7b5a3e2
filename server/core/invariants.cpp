#include "server/core/invariants.hpp"

#include <algorithm>

namespace weiqian::core {
namespace {

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + rule);
}

void check_table(const Table& table, const Players& players, const TableRegistry& tables, bool stopping) {
  const TableState& state = table.state();
  for (const Seat seat : state.over() ? SeatSet() : state.stayers() - state.vacant()) {
    const PlayerPtr player = players.find(*state.seats[seat].player);
    require(player && tables.seat_of(*player) == &table, "a seat's player sits at that table and no other");
    require(stopping || state.seats[seat].connected == (tables.viewed_by(*player) == &table),
            "a seat shows as connected exactly while its player hears the table");
  }
  for (const auto& [player, connection, seats] : table.audience().viewers()) {
    require(!state.over(), "a finished table has no viewers");
    require(tables.viewed_by(*player) == &table && player->connection == connection, "a viewer is tracked");
    require(seats == (tables.seat_of(*player) == &table ? state.seats.of(player->id()) : SeatSet()),
            "a viewer sees its own seats and no others");
  }
}

void check_session(const Session& session, const TableRegistry& tables) {
  const Player& player = *session.player;
  require(player.connection == session.id, "a player has one connection");
  require(tables.dormant().table_of(player.id()).empty(), "a connected player's game is not dormant");
  if (const Table* viewed = tables.viewed_by(player)) {
    require(std::ranges::count(viewed->audience().viewers(), &player, &Audience::Viewer::player) == 1,
            "a session hears each event once");
  }
  if (const Table* table = tables.seat_of(player)) {
    require(!table->state().over(), "a player's table is in play");
    require(!(table->state().seats.of(player.id()) & table->state().stayers()).empty(), "a seated player has a seat");
  }
}

}  // namespace

void check_agreement(const Context& context, const Players& players, const SessionRegistry& sessions,
                     const TableRegistry& tables, const Placement& placement, const Matchmaker& matchmaker) {
  TableRegistry::Counts counts;
  for (const Table* table : tables.all()) {
    check_table(*table, players, tables, context.stopping);
    if (!table->state().over()) ++counts[{std::string(table->state().game().id()), table->state().mode}];
  }
  require(counts == tables.counts_in_play(), "the tables in play are counted right");

  std::size_t queued = 0;
  for (const auto& [id, session] : sessions.all()) {
    if (!session.player) continue;
    check_session(session, tables);
    if (!matchmaker.contains(session.player->id())) continue;
    ++queued;
    // One node of several may be given the table a sync before it hears that the ticket is gone.
    require(!placement.sole_node() || tables.seat_of(*session.player) == nullptr, "a seated player has no ticket");
  }
  for (const auto& [game, count] : matchmaker.count_by_game()) queued -= count;
  require(queued == 0, "every ticket has a connection");
}

}  // namespace weiqian::core
