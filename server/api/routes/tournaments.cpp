#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "server/api/routes/routes.hpp"
#include "server/core/tournaments/estimate.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::api {
namespace {

core::TournamentSettings read_settings_of(const Call& call, const Json& order) {
  check_known_fields(order, {"name", "game", "ruleset", "options", "format", "entry", "table_size", "advance", "rounds",
                             "idle_timeout_ms", "idle", "break_ms"});
  const core::Context& context = call.services.context;
  return core::read_tournament_settings(order, *context.registry, context.settings.idle_timeout);
}

/// A receipt is stored after the change, and not with it. So the tournament keeps this too, for a crash in between.
std::optional<std::string> repeatable_request(const Call& call) {
  return call.receipt ? std::optional(to_hex(sha256(call.receipt->key + call.receipt->fingerprint))) : std::nullopt;
}

Answer answer_estimate(Call& call, const core::TournamentSettings& settings, std::size_t entrants) {
  core::Context& context = call.services.context;
  const auto work = [settings, entrants, registry = context.registry, server = context.settings](core::Stores&) {
    const core::TournamentEstimate estimate = core::estimate_tournament(settings, *registry, server, entrants);
    ObjectText fields;
    fields.add("entrants", entrants).add("rounds", estimate.tables.size()).add("tables", estimate.tables);
    return fields.add("game_ms", estimate.game).add("duration_ms", estimate.whole).take();
  };
  const std::string fields = co_await context.ask(core::Lane::search, work);
  co_return json_response(fields);
}

}  // namespace

core::Task<core::ViewPtr> find_tournament(const Call& call) {
  const core::Principal caller{call.request.client};
  co_return co_await call.services.tournaments.find(call.parameter("tournament"), call.key ? nullptr : &caller);
}

Answer create_tournament(Call& call) {
  constexpr unsigned created = 201;
  const core::TournamentService::Change create = [settings = read_settings_of(call, call.body()),
                                                  request = repeatable_request(call),
                                                  &secrets = call.services.context.secrets](core::Director& director) {
    return director.create(settings, secrets, request);
  };
  const core::ViewPtr view = co_await call.services.tournaments.change(create);
  const core::Tournament& made = view->tournament;
  const core::Action action{"tournament_created", made.id, made.settings.name};
  co_await call.audit(action);
  co_return json_response(ObjectText().add("tournament", made.id).add("code", made.code).take(), created);
}

Answer start_round(Call& call) {
  const Json body = call.body();
  check_known_fields(body, {"round"});
  std::optional<std::size_t> round;
  if (const auto asked = Fields(body).optional_integer("round", 1)) round = static_cast<std::size_t>(*asked);
  const core::ViewPtr before = co_await find_tournament(call);
  const core::TournamentService::Change start = [before, round, request = repeatable_request(call),
                                                 &secrets = call.services.context.secrets](core::Director& director) {
    return director.start(before, secrets, round, request);
  };
  const core::ViewPtr view = co_await call.services.tournaments.change(start);
  const core::Tournament& started = view->tournament;
  if (started.rounds.size() > before->tournament.rounds.size()) {
    const core::Action action{"tournament_started", started.id, started.settings.name,
                              ObjectText().add("round", started.rounds.size()).take()};
    co_await call.audit(action);
  }
  ObjectText fields;
  co_return json_response(
      fields.add("tournament", started.id).add("round", round.value_or(started.rounds.size())).take());
}

Answer cancel_tournament(Call& call) {
  const core::ViewPtr before = co_await find_tournament(call);
  const core::TournamentService::Change cancel = [before](core::Director& director) { return director.cancel(before); };
  co_await call.services.tournaments.change(cancel);
  const core::Action action{"tournament_cancelled", before->tournament.id, before->tournament.settings.name};
  if (!before->tournament.ended()) co_await call.audit(action);
  co_return empty_response();
}

Answer estimate_order(Call& call) {
  Json order = call.body();
  const auto entrants = static_cast<std::size_t>(Fields(order).integer("entrants", 1, limits::tournament_entrants));
  order.erase("entrants");
  if (order["name"].is_null()) order["name"] = "Not named yet";
  const core::TournamentSettings settings = read_settings_of(call, order);
  co_return co_await answer_estimate(call, settings, entrants);
}

Answer show_estimate(Call& call) {
  const std::optional<int> expected = call.number("entrants", limits::tournament_entrants);
  const core::ViewPtr view = co_await find_tournament(call);
  const std::size_t entrants = expected ? static_cast<std::size_t>(*expected) : view->standings.size();
  co_return co_await answer_estimate(call, view->tournament.settings, entrants);
}

}  // namespace weiqian::api
