#include <numeric>
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/limits.hpp"
#include "server/api/csv.hpp"
#include "server/api/routes/routes.hpp"
#include "server/api/tournament_json.hpp"
#include "server/core/storage/paging.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "server/core/tournaments/tournament_service.hpp"

namespace weiqian::api {
namespace {

constexpr std::size_t names_on_screen = 60;
constexpr std::size_t tables_on_screen = 24;
constexpr core::Cost cost_of_all_standings{.worker_us = 20'000, .bytes_out = 100'000};

std::vector<core::TableId> unfinished(const tournament::Round& round, const std::vector<std::size_t>& positions) {
  std::vector<core::TableId> tables;
  for (const std::size_t at : positions) {
    if (!round.tables[at].finished()) tables.push_back(round.tables[at].id);
  }
  return tables;
}

std::vector<std::size_t> all_positions(const tournament::Round& round) {
  std::vector<std::size_t> positions(round.tables.size());
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

/// It has no tables before the start.
const tournament::Round& round_numbered(const core::Tournament& of, std::size_t number) {
  static const tournament::Round none;
  return number == 0 || number > of.rounds.size() ? none : of.rounds[number - 1];
}

Json latest_names(const core::Tournament& of, core::TournamentStore& store) {
  std::vector<core::PlayerId> latest;
  for (auto each = of.entrants.rbegin(); each != of.entrants.rend() && latest.size() < names_on_screen; ++each) {
    if (each->takes_part()) latest.push_back(each->player);
  }
  const core::Profiles profiles = store.find_entrants(of.id, latest);
  Json names = Json::array();
  for (const core::PlayerId& player : latest) names.push_back(core::name_among(profiles, player));
  return names;
}

}  // namespace

Answer list_tournaments(Call& call) {
  const auto read = [page = call.paging(), now = call.services.context.timeline.wall()](core::Stores& stores) {
    if (page.cursor && !stores.tournaments->tournament_version(*page.cursor)) core::refuse_cursor();
    auto found = stores.tournaments->list_tournaments(page.cursor, page.limit + 1);
    const bool more = std::ssize(found) > page.limit;
    if (more) found.pop_back();
    Json entries = Json::array();
    for (const core::StoredTournament& stored : found) try {
        const core::ViewPtr view = core::Director(*stores.tournaments, now).view_of(core::read_tournament(stored));
        entries.push_back(summary_json(*view, true, view->tournament.break_left(now)));
      } catch (const Refusal&) {
        // One that cannot be read says so when it is asked for, and must not hide the others.
      }
    return core::to_text({{"entries", std::move(entries)}, {"next", more ? Json(found.back().heading.id) : Json()}});
  };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, read);
  co_return json_response(fields);
}

Answer show_tournament(Call& call) {
  const core::ViewPtr view = co_await find_tournament(call);
  const auto write = [view, keyed = call.key.has_value(), usual = call.services.context.settings.idle_timeout](
                         core::Stores&) { return core::to_text(draw_json(*view, keyed, usual)); };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, write);
  co_return json_response(fields);
}

Answer show_progress(Call& call) {
  const core::ViewPtr view = co_await find_tournament(call);
  const core::Tournament& shown = view->tournament;
  const tournament::Round& round = round_numbered(shown, shown.rounds.size());
  std::vector<std::size_t> positions = all_positions(round);
  std::ranges::stable_partition(positions, [&](std::size_t at) { return !round.tables[at].finished(); });
  positions.resize(std::min(positions.size(), tables_on_screen));
  const LiveGames live = co_await live_games(call, unfinished(round, positions));

  Json summary = summary_json(*view, call.key.has_value(), call.services.tournaments.next_round_in(*view));
  const Duration elapsed = std::max(call.services.context.timeline.wall() - shown.round_began, Duration::zero());
  summary["round_elapsed_ms"] = shown.round_in_play() ? Json(elapsed.count()) : Json();
  summary["tables_drawn"] = round.tables.size();
  summary["byes_drawn"] = round.byes.size();
  const auto write = [view, &round, positions, live, summary](core::Stores& stores) {
    Json whole = summary;
    whole["latest"] = latest_names(view->tournament, *stores.tournaments);
    whole["tables"] = tables_json(*view, round, positions, live, *stores.tournaments);
    return core::to_text(whole);
  };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, write);
  co_return json_response(fields);
}

Answer list_drawn_tables(Call& call) {
  const Slice slice(call.paging());
  const std::optional<int> number = call.number("round", std::numeric_limits<int>::max());
  const core::ViewPtr view = co_await find_tournament(call);
  const tournament::Round& round =
      round_numbered(view->tournament, number ? static_cast<std::size_t>(*number) : view->tournament.rounds.size());
  const std::vector<std::size_t> all = all_positions(round);
  const std::vector<std::size_t> positions(slice.of(all).begin(), slice.of(all).end());
  const LiveGames live = co_await live_games(call, unfinished(round, positions));
  const auto write = [view, &round, positions, live, slice](core::Stores& stores) {
    return slice.page(tables_json(*view, round, positions, live, *stores.tournaments), round.tables.size());
  };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, write);
  co_return json_response(fields);
}

Answer show_standings(Call& call) {
  const bool keyed = call.key.has_value();
  const core::ViewPtr view = co_await find_tournament(call);
  if (prefers_csv(call.request.header("accept"))) {
    charge(call.services, call.request.client, cost_of_all_standings);
    const auto write = [view, keyed](core::Stores& stores) { return standings_csv(*view, *stores.tournaments, keyed); };
    net::Response response{.content_type = "text/csv; charset=utf-8",
                           .headers = {{"Content-Disposition", R"(attachment; filename="standings.csv")"}}};
    response.body = co_await call.services.context.ask(core::Lane::reads, write);
    co_return response;
  }
  const auto write = [view, keyed, slice = Slice(call.paging())](core::Stores& stores) {
    return slice.page(core::standings_json(*view, slice.of(view->standings), *stores.tournaments, keyed),
                      view->standings.size());
  };
  const std::string fields = co_await call.services.context.ask(core::Lane::reads, write);
  co_return json_response(fields);
}

}  // namespace weiqian::api
