#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "protocol/names/names.hpp"
#include "server/api/routes/routes.hpp"
#include "server/api/tournament_json.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/sessions/admission.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::api {
namespace {

/// Those whose name holds `part`, whatever its case; or everybody.
std::vector<core::PlayerId> entrants_called(const core::Tournament& of, const std::optional<std::string>& part,
                                            core::TournamentStore& store) {
  std::vector<core::PlayerId> players = of.entrant_ids();
  if (!part) return players;
  const core::Profiles profiles = store.find_entrants(of.id, players);
  std::erase_if(players, [&profiles, key = username_key(*part)](const core::PlayerId& player) {
    return username_key(core::name_among(profiles, player)).find(key) == std::string::npos;
  });
  return players;
}

/// Makes the outside players who are new.
core::Task<std::vector<core::Profile>> obtain_invitees(core::Context& context, const core::Tournament& tournament,
                                                       const std::vector<core::TableOrder::Invitee>& invitees) {
  const auto find = [invitees](core::Stores& stores) { return core::find_invitees(*stores.api, invitees); };
  const std::vector<std::optional<core::Profile>> found = co_await context.ask(core::Lane::reads, find);
  std::vector<core::ExternalPlayer> newcomers;
  for (std::size_t at = 0; at < found.size(); ++at) {
    if (found[at]) continue;
    newcomers.push_back({invitees[at].player.text, core::name_if_allowed(context, invitees[at].name),
                         core::new_player_id(context.secrets)});
    tournament.check_entry(newcomers.back().id, true);  // So that the usual refusals leave nobody behind.
  }
  const auto make = [newcomers, now = context.timeline.wall()](core::Stores& stores) {
    return stores.players.obtain_external(newcomers, now);
  };
  const std::vector<core::Profile> made = co_await context.ask(core::Lane::players, make);
  std::vector<core::Profile> profiles;
  profiles.reserve(found.size());
  auto next = made.begin();
  for (const std::optional<core::Profile>& known : found) profiles.push_back(known ? *known : *next++);
  co_return profiles;
}

}  // namespace

Answer list_entrants(Call& call) {
  const core::ViewPtr view = co_await find_tournament(call);
  const auto write = [view, part = call.query("q"), slice = Slice(call.paging())](core::Stores& stores) {
    const std::vector<core::PlayerId> all = entrants_called(view->tournament, part, *stores.tournaments);
    const std::vector<core::PlayerId> shown(slice.of(all).begin(), slice.of(all).end());
    const core::Profiles profiles = stores.tournaments->find_entrants(view->tournament.id, shown);
    Json entries = Json::array();
    for (const core::PlayerId& player : shown) entries.push_back(entrant_json(*view, profiles, player));
    return slice.page(std::move(entries), all.size());
  };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, write);
  co_return json_response(fields);
}

Answer add_entrants(Call& call) {
  const Json body = call.body();
  check_known_fields(body, {"players"});
  const std::vector<core::TableOrder::Invitee> invitees = read_invitees(body);
  const core::ViewPtr view = co_await find_tournament(call);
  const std::vector<core::Profile> people = co_await obtain_invitees(call.services.context, view->tournament, invitees);
  std::vector<core::PlayerId> ids;
  Json players = Json::array();
  for (const core::Profile& person : people)
    players.push_back({{"id", ids.emplace_back(person.id)}, {"name", person.name}});

  const core::TournamentService::Change enrol = [view, ids](core::Director& director) {
    return director.enrol(view, ids);
  };
  co_await call.services.tournaments.change(enrol);
  const core::Action action{"entrants_added", view->tournament.id, view->tournament.settings.name,
                            ObjectText().add("count", ids.size()).take()};
  co_await call.audit(action);
  const Json fields{{"players", std::move(players)}};
  co_return json_response(core::to_text(fields));
}

Answer remove_entrant(Call& call) {
  const core::ViewPtr view = co_await find_tournament(call);
  const core::Profile player = co_await find_player(call);
  const core::TournamentService::Change remove = [view, id = player.id](core::Director& director) {
    return director.remove(view, id);
  };
  co_await call.services.tournaments.change(remove);
  const core::Action action{"entrant_removed", player.id, player.name,
                            ObjectText().add("tournament", view->tournament.settings.name).take()};
  co_await call.audit(action);
  co_return empty_response();
}

Answer rename_entrant(Call& call) {
  const Json body = call.body();
  check_known_fields(body, {"name"});
  const std::string name = clean_name(Fields(body).text("name"));
  const core::ViewPtr view = co_await find_tournament(call);
  core::Profile player = co_await find_player(call);
  if (!view->positions.contains(player.id)) throw core::no_such_entrant();

  const core::Action action{"player_renamed", player.id, std::exchange(player.name, name),
                            ObjectText().add("name", name).take()};
  const auto rename = [entry = call.audit_entry(action), id = view->tournament.id, name](core::Stores& stores) {
    stores.api->rename_entrant(entry, id, name);
    return true;
  };
  co_await call.services.context.ask(core::Lane::players, rename);
  if (!call.services.context.stopping) call.services.control.handle(core::control::Renamed{player.id, name});
  const core::Profiles renamed{{player.id, player}};
  co_return json_response(core::to_text(entrant_json(*view, renamed, player.id)));
}

}  // namespace weiqian::api
