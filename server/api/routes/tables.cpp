#include <fmt/core.h>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/names/names.hpp"
#include "server/api/live_games.hpp"
#include "server/api/routes/routes.hpp"
#include "server/core/tables/state/header.hpp"
#include "server/core/tournaments/adjudication.hpp"
#include "server/core/tournaments/state/tournament_reasons.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::api {
namespace {

/// Anything less was meant as seconds.
constexpr Duration shortest_start_within = std::chrono::seconds(1);
constexpr Duration usual_start_within = std::chrono::minutes(2);
constexpr Duration longest_start_within = std::chrono::hours(24);
constexpr std::size_t max_metadata_bytes = 2048;
constexpr Duration wait_for_other_node = std::chrono::seconds(3);

core::TableOrder::Invitee read_invitee(const Json& entry, const std::string& path) {
  if (!entry.is_object()) Fields::refuse(path, "must be {id} or {external_id, name}");
  // Under their whole paths, so that a refusal says which player it is about.
  Json named = Json::object();
  for (const auto& field : entry.items()) named[fmt::format("{}.{}", path, field.key())] = field.value();
  const Fields fields(named);
  if (const auto id = fields.optional_text(path + ".id")) {
    check_known_fields(entry, {"id"}, path + '.');
    return {{core::PlayerRef::Kind::id, *id}};
  }
  check_known_fields(entry, {"id", "external_id", "name"}, path + '.');
  const std::string external_id = fields.text(path + ".external_id");
  if (!is_external_id(external_id)) {
    Fields::refuse(path + ".external_id", "must be 1 to 255 bytes, with no control character");
  }
  // Not Fields::text(), which refuses a NUL: any name that a JWT may hold is made to fit here too.
  const Json* name = fields.find(path + ".name");
  if (name == nullptr || !name->is_string()) Fields::refuse(path + ".name", "must be a string");
  return {{core::PlayerRef::Kind::external_id, external_id}, fit_name(name->get<std::string>())};
}

core::TableOrder read_order(const Json& body) {
  check_known_fields(body, {"game", "players", "bots", "ruleset", "options", "ranked", "idle_timeout_ms",
                            "start_within_ms", "metadata"});
  const Fields fields(body);
  core::TableOrder order{.game = fields.optional_text("game"), .ruleset = fields.optional_text("ruleset")};
  if (const Json* options = fields.optional_object("options")) order.options = std::make_shared<Json>(*options);
  order.players = read_invitees(body);
  order.bots = static_cast<std::size_t>(fields.optional_integer("bots").value_or(0));
  order.ranked = fields.find("ranked") != nullptr && fields.boolean("ranked");
  if (const auto time = fields.optional_integer("idle_timeout_ms")) order.idle_timeout = Duration(*time);
  order.reservation.start_within =
      Duration(fields.optional_integer("start_within_ms", shortest_start_within.count(), longest_start_within.count())
                   .value_or(usual_start_within.count()));
  if (const Json* metadata = fields.optional_object("metadata")) order.reservation.metadata = core::to_text(*metadata);
  if (order.reservation.metadata.size() > max_metadata_bytes) {
    Fields::refuse("metadata", fmt::format("must be at most {} bytes of JSON", max_metadata_bytes));
  }
  return order;
}

Refusal over_already() { return {reasons::game_over, "that game is over already"}; }

/// The table is here, if the registry has it once this ends; otherwise this says where it is.
core::Task<core::FoundTable> reach(core::Services& services, const core::TableId& id) {
  co_await services.tables.dormant().wake(id);
  core::FoundTable found;
  if (services.tables.find(id) == nullptr) found = co_await services.placement.locate(id);
  if (core::Table* table = services.tables.find(id); table != nullptr && table->gate().held_up()) {
    throw core::unavailable(reasons::database_away, "the table is waiting for its storage");
  }
  co_return found;
}

/// Waits for the table's node to carry out an order. If that is dead, the order stands for the one that takes over.
Answer await_ending(core::Services& services, const core::TableId& id, games::Ending ordered) {
  const auto has_ended = [id, ordered, registry = services.context.registry](core::Stores& stores) {
    const core::FoundTable found = stores.tables.find_table(id);
    if (const auto* game = std::get_if<core::ArchivedGame>(&found)) {
      const games::Result result = core::read_archived(*game, registry->rulesets()).play.result().value();
      if (result.ending != ordered && !result.standings.empty()) throw over_already();
    }
    return !std::holds_alternative<core::TableLocation>(found);
  };
  for (const core::Instant deadline = services.context.timeline.now() + wait_for_other_node;
       services.context.timeline.now() < deadline;) {
    co_await services.ticker.next();
    const bool ended = co_await services.context.ask(core::Lane::reads, has_ended);
    if (ended) co_return empty_response();
  }
  co_return empty_response(202);
}

core::Task<core::Action> order_end(core::Services& services, const core::TableId& id) {
  const auto order = [id](core::Stores& stores) {
    stores.remote->order_end({id});
    return true;
  };
  co_await services.context.ask(core::Lane::players, order);
  const core::Action action{"table_ended", id};
  co_return action;
}

const core::TournamentId& tournament_of(const core::TableState& table) {
  if (table.tournament) return table.tournament->id;
  throw Refusal(reasons::not_a_tournament_table, "only a tournament's table can be ended as it stands");
}

core::Task<core::Action> order_adjudication(core::Services& services, const core::TableId& id) {
  const auto find = [id, registry = services.context.registry](core::Stores& stores) {
    const std::vector<core::StoredTable> live = stores.remote->peek({id});
    if (live.empty()) throw over_already();
    return tournament_of(core::read_archived({live.front()}, registry->rulesets()));
  };
  const core::TournamentId tournament = co_await services.context.ask(core::Lane::reads, find);
  const core::TournamentService::Change order = [tournament, id](core::Director& director) {
    return director.end_table(director.find(tournament), id);
  };
  const core::ViewPtr view = co_await services.tournaments.change(order);
  co_return core::adjudication(id, view);
}

/// With no result, or as it stands.
Answer halt_table(Call& call, games::Ending ending) {
  const bool as_it_stands = ending == games::endings::adjudicated;
  const core::TableId& id = call.parameter("table");
  const core::FoundTable found = co_await reach(call.services, id);
  if (core::Table* table = call.services.tables.find(id)) {
    if (table->state().over()) throw over_already();
    call.services.context.check_not_stopping();
    core::Action action{"table_ended", id, table->state().code.value_or("")};
    if (as_it_stands) action = core::adjudication(id, call.services.tournaments.known(tournament_of(table->state())));
    table->halt(ending);
    const core::Future<> stored = table->gate().passage();
    co_await call.audit(action);
    co_await stored;
    co_return empty_response();
  }
  if (std::holds_alternative<core::ArchivedGame>(found)) throw over_already();
  if (!std::holds_alternative<core::TableLocation>(found)) throw core::no_such_table();
  // It is on another node.
  core::Task<core::Action> order = as_it_stands ? order_adjudication(call.services, id) : order_end(call.services, id);
  const core::Action action = co_await order;
  const net::Response response = co_await await_ending(call.services, id, ending);
  co_await call.audit(action);
  co_return response;
}

}  // namespace

std::vector<core::TableOrder::Invitee> read_invitees(const Json& body) {
  std::vector<core::TableOrder::Invitee> invitees;
  const Fields fields(body);
  for (const Json& entry : fields.array("players")) {
    invitees.push_back(read_invitee(entry, fmt::format("players[{}]", invitees.size())));
  }
  if (invitees.empty()) Fields::refuse("players", "must list somebody");
  return invitees;
}

Answer list_games(Call& call) {
  const Json fields{{"games", call.services.context.registry->catalog()}};
  co_return json_response(core::to_text(fields));
}

Answer open_table(Call& call) {
  constexpr unsigned created = 201;
  const core::TableOrder order = read_order(call.body());
  std::optional<core::Receipt> receipt = std::exchange(call.receipt, std::nullopt);
  if (receipt) receipt->status = created;
  const std::string fields = co_await call.services.reservations.open(order, receipt);
  const core::Action action{"table_opened", Json::parse(fields).at("table").get<std::string>()};
  co_await call.audit(action);
  co_return json_response(fields, created);
}

Answer show_table(Call& call) {
  const core::TableId& id = call.parameter("table");
  core::FoundTable found = co_await reach(call.services, id);
  if (core::Table* table = call.services.tables.find(id)) {
    table->confirm_if_in_doubt();
    const std::string fields = core::snapshot_text(table->state(), table->audience().seq(), table->view({}));
    const core::Future<> stored = table->gate().passage();
    co_await stored;
    co_return message_response("table", fields);
  }
  if (std::holds_alternative<core::TableLocation>(found)) {
    charge(call.services, call.request.client, cost_of_peek);
    const auto peek = [id](core::Stores& stores) -> core::FoundTable {
      const std::vector<core::StoredTable> live = stores.remote->peek({id});
      return live.empty() ? stores.tables.find_table(id) : core::ArchivedGame{live.front()};
    };
    found = co_await call.services.context.ask(core::Lane::reads, peek);
  }
  const auto* game = std::get_if<core::ArchivedGame>(&found);
  if (game == nullptr) throw core::no_such_table();
  const std::string fields = co_await call.services.queries.snapshot(*game, std::nullopt);
  co_return message_response("table", fields);
}

Answer show_replay(Call& call) {
  const std::string fields = co_await call.services.queries.replay(call.parameter("table"));
  co_return message_response("replay", fields);
}

Answer end_table(Call& call) { return halt_table(call, games::endings::abandoned); }

Answer adjudicate_table(Call& call) {
  check_known_fields(call.body(), {});
  return halt_table(call, games::endings::adjudicated);
}

}  // namespace weiqian::api
