#include "server/api/tournament_json.hpp"

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"
#include "protocol/tournament/advancing.hpp"
#include "server/api/csv.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/core/storage/paging.hpp"
#include "server/net/text.hpp"

namespace weiqian::api {
namespace {

constexpr char slice_mark = 'N';

Json settings_json(const core::TournamentSettings& settings, Duration usual_move_time) {
  return {{"name", settings.name},
          {"game", settings.game},
          {"ruleset", settings.ruleset},
          {"options", Json::parse(settings.options)},
          {"format", name_of(settings.terms.format)},
          {"entry", name_of(settings.entry)},
          {"table_size", settings.terms.table_size},
          {"min_table_size", settings.terms.min_table_size},
          {"advance", settings.terms.advance},
          {"rounds", settings.terms.rounds},
          {"idle_timeout_ms", settings.idle_timeout.value_or(usual_move_time).count()},
          {"idle", name_of(settings.idle)},
          {"break_ms", or_null(settings.break_time)}};
}

Json round_json(const tournament::Terms& terms, const tournament::Round& round) {
  Json tables = Json::array();
  for (const tournament::Table& table : round.tables) {
    const SeatSet through = tournament::going_on(terms, round, table);
    Json results;
    for (const tournament::Outcome& outcome : table.outcomes) {
      results.push_back({{"score", outcome.score},
                         {"rank", outcome.rank},
                         {"place", outcome.place},
                         {"left", outcome.left ? Json(name_of(*outcome.left)) : Json()},
                         {"advanced", through.contains(results.size())}});
    }
    tables.push_back({{"table", table.id}, {"players", table.players}, {"results", std::move(results)}});
  }
  return {{"tables", std::move(tables)}, {"byes", round.byes}};
}

}  // namespace

Json draw_json(const core::TournamentView& view, bool with_code, Duration usual_move_time) {
  const core::Tournament& shown = view.tournament;
  Json fields{{"tournament", shown.id},
              {"name", shown.settings.name},
              {"status", name_of(shown.status)},
              {"settings", settings_json(shown.settings, usual_move_time)},
              {"round", shown.rounds.size()},
              {"commitment", commitment_to(shown.secret)},
              {"secret", shown.ended() ? Json(to_hex(shown.secret)) : Json()},
              {"entrants", Json::array()},
              {"withdrawn", Json::array()},
              {"draw", Json::array()}};
  if (with_code) fields["code"] = shown.code;
  for (const core::Entrant& entrant : shown.entrants) {
    if (entrant.state != core::Entrant::State::removed) fields["entrants"].push_back(entrant.player);
    if (entrant.state == core::Entrant::State::withdrawn) fields["withdrawn"].push_back(entrant.player);
  }
  for (const tournament::Round& round : shown.rounds) fields["draw"].push_back(round_json(shown.settings.terms, round));
  return fields;
}

Json summary_json(const core::TournamentView& view, bool with_code, std::optional<Duration> next_round_in) {
  ObjectText fields = view.summary(with_code, next_round_in, view.table_to_watch());
  return Json::parse(fields.add("created_at", core::format_time(view.tournament.created_at)).take());
}

Json tables_json(const core::TournamentView& view, const tournament::Round& round,
                 const std::vector<std::size_t>& positions, const LiveGames& live, core::TournamentStore& store) {
  std::vector<core::PlayerId> players;
  for (const std::size_t at : positions) std::ranges::copy(round.tables[at].players, std::back_inserter(players));
  const core::Profiles profiles = store.find_entrants(view.tournament.id, players);

  Json tables = Json::array();
  for (const std::size_t at : positions) {
    const tournament::Table& table = round.tables[at];
    const SeatSet through = tournament::going_on(view.tournament.settings.terms, round, table);
    LiveGame game = live.contains(table.id) && !table.finished() ? live.at(table.id) : LiveGame();
    for (const tournament::Outcome& outcome : table.outcomes) {
      if (outcome.left) game.left.insert(game.scores.size());
      game.scores.push_back(outcome.score);
    }
    Json seats = Json::array();
    for (const Seat seat : SeatSet::first(table.players.size())) {
      seats.push_back({{"player", table.players[seat]},
                       {"name", core::name_among(profiles, table.players[seat])},
                       {"score", game.scores.empty() ? Json() : Json(game.scores.at(seat))},
                       {"awaited", game.awaited.contains(seat)},
                       {"left", game.left.contains(seat)},
                       {"advanced", through.contains(seat)}});
    }
    const bool playing = !table.finished() && !view.tournament.ended();
    tables.push_back({{"table", table.id}, {"number", at + 1}, {"playing", playing}, {"players", std::move(seats)}});
  }
  return tables;
}

Json entrant_json(const core::TournamentView& view, const core::Profiles& profiles, const core::PlayerId& player) {
  const core::EntrantPosition& position = view.positions.at(player);
  return {{"player", player},
          {"name", core::name_among(profiles, player)},
          {"external_id", profiles.contains(player) ? or_null(profiles.at(player).external_id) : Json()},
          {"status", name_of(position.status)},
          {"table", or_null(position.table)}};
}

std::string standings_csv(const core::TournamentView& view, core::TournamentStore& store, bool with_external_ids) {
  std::vector<std::string_view> columns{"rank", "player", "name", "score", "round", "status"};
  if (view.tournament.settings.terms.format == tournament::Format::swiss) columns.emplace_back("tiebreak");
  if (with_external_ids) columns.emplace_back("external_id");
  std::string file = csv_heading(columns);
  for (const Json& entry : core::standings_json(view, view.standings, store, with_external_ids)) {
    file += csv_row(columns, entry);
  }
  return file;
}

Slice::Slice(const request::Paging& paging) : limit_(static_cast<std::size_t>(paging.limit)) {
  if (!paging.cursor) return;
  const auto from = net::parse_whole<unsigned>(std::string_view(*paging.cursor).substr(1));
  if (!paging.cursor->starts_with(slice_mark) || !from) core::refuse_cursor();
  from_ = *from;
}

std::string Slice::page(Json entries, std::size_t size) const {
  const std::size_t end = from_ + limit_;
  return core::to_text(
      {{"entries", std::move(entries)}, {"next", end < size ? Json(slice_mark + std::to_string(end)) : Json()}});
}

}  // namespace weiqian::api
