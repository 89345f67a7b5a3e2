#include "server/core/hall.hpp"

#include <algorithm>
#include <stdexcept>

namespace weiqian::core {
namespace {

void require(bool holds, const char* rule) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + rule);
}

void check_table(const Table& table, Hall& hall) {
  for (const Seat seat : table.over() ? SeatSet() : table.stayers()) {
    const Player* player = hall.players.find(*table.record().seats[seat].player);
    require(player != nullptr && player->table == &table, "a seat's player sits at that table and no other");
    const bool hears = player->client != nullptr && player->client->viewing == &table;
    require(hall.context.stopping || table.record().seats[seat].connected == hears,
            "a seat shows as connected exactly while its player hears the table");
  }
  for (const Feed::Viewer& viewer : table.viewers()) {
    require(!table.over(), "a finished table has no viewers");
    require(viewer.client->viewing == &table, "a viewer knows its table");
    const Player& player = *viewer.client->player;
    require(viewer.seats == (player.table == &table ? table.record().seats_of(player.id()) : SeatSet()),
            "a viewer sees its own seats and no others");
  }
}

void check_client(const Client& client, Hall& hall) {
  if (!client.player) return require(client.viewing == nullptr, "only a signed-in client views a table");
  const Player& player = *client.player;
  require(player.client == &client, "a player has one connection");
  if (client.viewing != nullptr) {
    require(std::ranges::count(client.viewing->viewers(), &client, &Feed::Viewer::client) == 1,
            "a client hears each event once");
  }
  if (player.table == nullptr) return;
  require(hall.tables.find(player.table->id()) == player.table && !player.table->over(), "a player's table is in play");
  require(!(player.table->record().seats_of(player.id()) & player.table->stayers()).empty(),
          "a seated player has a seat");
  // A member may be given the table a sync before it hears that the ticket is gone.
  require(hall.context.in_cluster() || !hall.queue().contains(player.id()), "a seated player has no ticket");
}

}  // namespace

Hall::Hall(Settings settings, const games::Registry& registry, Ports ports, ClientHandler& handler, Instant now)
    : context{ports, std::move(settings), registry, Timeline(now)},
      clients(context, handler),
      limits(context),
      journal(context),
      tables(context, journal, players, clients) {
  if (context.in_cluster()) {
    membership = std::make_unique<Membership>(context, journal, clients, tables);
  } else {
    local_queue = std::make_unique<LocalQueue>(context, clients, tables);
  }
}

void Hall::check_free(const Player& player) {
  if (player.table != nullptr) throw Refusal(ErrorCode::already_playing, "you already sit at " + player.table->id());
  if (queue().contains(player.id())) throw Refusal(ErrorCode::already_playing, "you are in the queue: `cancel` first");
}

void Hall::sign_out(Client& client) {
  if (!client.player) return;
  if (client.viewing != nullptr) client.viewing->detach(client);
  queue().drop(client.player->id());
  client.player->client = nullptr;
  client.player.reset();
  client.token.clear();
  client.hello_deadline.arm_in(context.settings.hello_timeout);
}

void Hall::check_invariants() {
  Tables::Counts counts;
  for (const auto& [id, table] : tables.all()) {
    check_table(*table, *this);
    if (!table->over()) ++counts[{std::string(table->record().game().id()), table->record().mode}];
  }
  require(counts == tables.counts_in_play(), "the tables in play are counted right");

  std::size_t queued = 0;
  for (const auto& [id, client] : clients.all()) {
    check_client(client, *this);
    queued += client.player && queue().contains(client.player->id()) ? 1 : 0;
  }
  for (const auto& [game, count] : queue().count_by_game()) queued -= count;
  require(queued == 0, "every ticket has a connection");
}

}  // namespace weiqian::core
