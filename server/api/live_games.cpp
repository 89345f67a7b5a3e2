#include "server/api/live_games.hpp"

#include "server/core/tables/state/header.hpp"

namespace weiqian::api {
namespace {

constexpr Duration time_between_readings = std::chrono::seconds(1);
/// After which an old reading would mislead.
constexpr Duration reading_life = std::chrono::seconds(10);

LiveGame live_game_of(const core::TableState& state) {
  LiveGame game{.left = state.play.leavers()};
  for (const Seat seat : state.seats.all()) game.scores.push_back(state.play.match().score(seat));
  if (!state.over()) game.awaited = state.play.started() ? state.play.match().awaited().seats : state.absentees();
  return game;
}

LiveGames read_games(core::RemoteTables& remote, const std::vector<core::TableId>& tables,
                     const games::Registry& registry) {
  LiveGames read;
  std::vector<core::RulesPtr> known_rules = registry.rulesets();
  for (const core::StoredTable& stored : remote.peek(tables)) try {
      read[stored.id] = live_game_of(core::read_live(stored, known_rules).state);
    } catch (const games::BadRecord&) {
      // Its own node reports it, and it must not hide the others.
    }
  return read;
}

}  // namespace

std::vector<core::TableId> RemoteGames::claim_due(const std::vector<core::TableId>& tables, core::Instant now) {
  std::erase_if(readings_, [&](const auto& entry) { return entry.second.due + reading_life < now; });
  std::vector<core::TableId> due;
  for (const core::TableId& table : tables) {
    const auto [reading, is_new] = readings_.try_emplace(table);
    if (!is_new && now < reading->second.due) continue;
    reading->second.due = now + time_between_readings;
    due.push_back(table);
  }
  return due;
}

core::Task<LiveGames> RemoteGames::look_at(core::Services& services, std::string address,
                                           std::vector<core::TableId> tables) {
  const std::vector<core::TableId> due = claim_due(tables, services.context.timeline.now());
  if (!due.empty()) {
    charge(services, address, cost_of_peek);
    const auto read = [due, registry = services.context.registry](core::Stores& stores) {
      return read_games(*stores.remote, due, *registry);
    };
    const LiveGames fresh = co_await services.context.ask(core::Lane::reads, read);
    for (const auto& [table, game] : fresh) {
      if (readings_.contains(table)) readings_.at(table).game = game;
    }
  }
  LiveGames known;
  for (const core::TableId& table : tables) {
    const auto reading = readings_.find(table);
    if (reading != readings_.end() && reading->second.game) known[table] = *reading->second.game;
  }
  co_return known;
}

core::Task<LiveGames> live_games(Call& call, std::vector<core::TableId> tables) {
  LiveGames live;
  std::vector<core::Future<>> stored;
  std::vector<core::TableId> elsewhere;
  for (const core::TableId& id : tables) {
    core::Table* table = call.services.tables.find(id);
    if (table == nullptr) elsewhere.push_back(id);
    if (table == nullptr || table->gate().held_up()) continue;
    live[id] = live_game_of(table->state());
    stored.push_back(table->gate().passage());
  }
  for (const core::Future<>& passage : stored) co_await passage;
  if (call.services.context.settings.public_url.empty()) co_return live;
  LiveGames remote = co_await call.remote_games.look_at(call.services, call.request.client, elsewhere);
  live.merge(remote);
  co_return live;
}

}  // namespace weiqian::api
