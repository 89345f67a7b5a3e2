#include "server/core/matchmaking/reservations.hpp"

#include <fmt/core.h>

#include <set>

#include "protocol/json/fields.hpp"
#include "protocol/json/object_text.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/sessions/admission.hpp"

namespace weiqian::core {
namespace {

/// For a game on another node to be ended, or a seat that is being taken to show.
constexpr Duration time_to_gather = std::chrono::seconds(3);

using FoundPlayers = std::vector<std::optional<Profile>>;

std::vector<Profile> store_newcomers(Stores& stores, const std::vector<ExternalPlayer>& players, Instant now) {
  return stores.players.obtain_external(players, now);
}

std::string opened_text(const TableId& table, const std::vector<PlayerPtr>& people) {
  ObjectText fields;
  fields.add("table", table).add_each("players", people, [](const PlayerPtr& player) {
    ObjectText entry;
    entry.add("id", player->id()).add("name", player->profile.name);
    return entry;
  });
  return fields.take();
}

}  // namespace

FoundPlayers find_invitees(ApiStore& store, const std::vector<TableOrder::Invitee>& invitees) {
  FoundPlayers found;
  std::set<std::pair<bool, std::string>> seen;
  for (const TableOrder::Invitee& invitee : invitees) {
    const std::string field = fmt::format("players[{}]", found.size());
    const std::optional<Profile>& profile = found.emplace_back(store.find_player(invitee.player));
    if (!profile && invitee.player.kind != PlayerRef::Kind::external_id) {
      throw Refusal(ErrorCode::no_such_player, fmt::format("no player has `{}.id`", field)).with_field(field + ".id");
    }
    if (profile && profile->banned) {
      throw Refusal(ErrorCode::banned, fmt::format("the operator has barred `{}`", field)).with_field(field);
    }
    if (!seen.emplace(profile.has_value(), profile ? profile->id : invitee.player.text).second) {
      Fields::refuse(field, "is the same player as an earlier one");
    }
  }
  return found;
}

Reservations::Reservations(Context& context, Ticker& ticker, Players& players, TableRegistry& tables,
                           Placement& placement, Matchmaker& matchmaker)
    : context_(context),
      ticker_(ticker),
      players_(players),
      tables_(tables),
      placement_(placement),
      matchmaker_(matchmaker),
      newcomers_(context, store_newcomers) {}

Task<std::string> Reservations::open(const TableOrder& order, std::optional<Receipt> receipt) {
  TableRecord record = draft(order);
  const Instant deadline = context_.timeline.now() + time_to_gather;
  std::vector<PlayerPtr> people;
  try {
    for (;;) {
      people = co_await gather(order, record.id, receipt);
      if (!people.empty()) break;
      if (context_.timeline.now() >= deadline) {
        throw unavailable(reasons::server_busy, "one of the players is on the way to or from another table");
      }
      co_await ticker_.next();
    }
  } catch (const Refusal&) {
    const auto release = [table = record.id](Stores& stores) {
      stores.remote->release_claims(table);
      return true;
    };
    // If this fails, the claims lapse.
    if (!placement_.sole_node()) context_.run(Lane::players, release, [](std::optional<bool> /*released*/) {});
    throw;
  }

  for (const PlayerPtr& player : people) record.seats.add({.player = player->id(), .name = player->profile.name});
  record.seats.add_bots(order.bots);
  Table& table = seat(std::move(record), people);
  const std::string answer = opened_text(table.id(), people);
  if (receipt) {
    receipt->body = answer;
    table.store_with_first_write(*receipt);
  }
  const Future<> stored = table.gate().passage();
  co_await stored;
  co_return answer;
}

TableRecord Reservations::draft(const TableOrder& order) const {
  const games::Game& game = game_named(*context_.registry, order.game);
  const RulesPtr rules =
      order.ranked && !order.ruleset ? ranked_rules(game) : rules_named(*context_.registry, game, order.ruleset);
  check_seat_count(game, Mode::private_table, order.players.size() + order.bots, order.bots > 0 ? "bots" : "players");
  TableRecord record = draft_table(context_.secrets, rules, Mode::private_table);
  record.seats.close();
  record.policy.hosted = false;
  record.policy.ranked = order.ranked;
  record.reservation = order.reservation;
  if (order.idle_timeout) record.policy = record.policy.with_clock(*order.idle_timeout, context_.settings.idle_timeout);
  if (order.options) record.options = rules->read_options(*order.options);
  return record;
}

Task<std::vector<PlayerPtr>> Reservations::gather(const TableOrder& order, const TableId& table,
                                                  const std::optional<Receipt>& receipt) {
  std::vector<PlayerPtr> people;
  tables_.check_room();
  const auto find = [invitees = order.players](Stores& stores) { return find_invitees(*stores.api, invitees); };
  FoundPlayers profiles = co_await context_.ask(Lane::reads, find);
  std::vector<PlayerId> ids;
  ids.reserve(profiles.size());
  for (const auto& profile : profiles) ids.push_back(profile ? profile->id : new_player_id(context_.secrets));

  // Newcomers are made last, so that a refusal leaves none behind.
  if (placement_.sole_node()) {
    for (const PlayerId& id : ids) co_await tables_.dormant().wake(tables_.dormant().table_of(id));
    check_none_busy(ids);
  } else {
    const bool claimed = co_await claim(ids, table, receipt);
    if (!claimed) co_return people;
  }
  std::map<std::size_t, Future<Profile>> made;
  for (std::size_t seat = 0; seat < ids.size(); ++seat) {
    if (profiles[seat]) continue;
    const TableOrder::Invitee& invitee = order.players[seat];
    made[seat] = newcomers_.ask({invitee.player.text, name_if_allowed(context_, invitee.name), ids[seat]});
  }
  for (const auto& newcomer : made) {
    Profile profile = co_await newcomer.second;
    profiles[newcomer.first] = std::move(profile);
  }

  // During those waits a newcomer may have signed in under another id, and anybody may have sat down.
  for (std::size_t seat = 0; seat < ids.size(); ++seat) {
    if (profiles[seat]->id != ids[seat] || !tables_.dormant().table_of(ids[seat]).empty()) co_return people;
  }
  check_none_busy(ids);
  tables_.check_room();
  context_.check_not_stopping();
  for (const auto& profile : profiles) people.push_back(players_.obtain({*profile}));
  co_return people;
}

Task<bool> Reservations::claim(const std::vector<PlayerId>& players, const TableId& table,
                               const std::optional<Receipt>& receipt) {
  const auto claim_seats = [=](Stores& stores) {
    std::vector<Obstacle> found = stores.remote->claim_seats(players, table);
    // In this order: while the players are held, no other node can open the same table.
    if (receipt && stores.api->find_receipt(receipt->key)) {
      throw Refusal(reasons::already_seated, "another node has just opened this table");
    }
    return found;
  };
  const std::vector<Obstacle> obstacles = co_await context_.ask(Lane::players, claim_seats);
  std::vector<Obstacle> busy;
  std::vector<TableId> own_games;
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.kind == Obstacle::Kind::own_game) own_games.push_back(obstacle.table);
    if (obstacle.kind == Obstacle::Kind::shared_table) busy.push_back(obstacle);
  }
  if (!busy.empty()) throw PlayersBusy(std::move(busy));
  // A claim may yet turn into a seat, and then nobody is to have lost a game for nothing.
  if (!own_games.empty() && own_games.size() == obstacles.size()) {
    const auto end = [own_games](Stores& stores) {
      stores.remote->order_end(own_games);
      return true;
    };
    co_await context_.ask(Lane::players, end);
  }
  co_return obstacles.empty();
}

void Reservations::check_none_busy(const std::vector<PlayerId>& players) const {
  std::vector<Obstacle> busy;
  for (const PlayerId& id : players) {
    const PlayerPtr player = players_.find(id);
    const Table* table = player ? tables_.seat_of(*player) : nullptr;
    if (table != nullptr && table->state().policy.shared)
      busy.push_back({id, table->id(), Obstacle::Kind::shared_table});
  }
  if (!busy.empty()) throw PlayersBusy(std::move(busy));
}

Table& Reservations::seat(TableRecord record, const std::vector<PlayerPtr>& people) {
  matchmaker_.displace(people);
  for (const PlayerPtr& player : people) {
    if (Table* own = tables_.seat_of(*player)) own->halt(games::endings::abandoned);
  }
  Table& table = tables_.open(std::move(record));
  for (const PlayerPtr& player : people) {
    if (player->connection) table.attend(*player, {*player->connection});
  }
  return table;
}

}  // namespace weiqian::core
