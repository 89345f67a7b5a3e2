#include "server/core/tournaments/state/tournament_view.hpp"

#include <cmath>
#include "protocol/json/values.hpp"
#include "protocol/tournament/advancing.hpp"
#include "protocol/tournament/layout.hpp"
#include "server/core/tables/state/seating.hpp"

namespace weiqian::core {
namespace {

using Positions = std::unordered_map<PlayerId, EntrantPosition>;

/// As if everybody still took part.
void place_in_round(const Tournament& of, const tournament::Field& available, Positions& positions) {
  using enum EntrantStatus;
  const tournament::Terms& terms = of.settings.terms;
  const tournament::Round& round = of.rounds.back();
  if (terms.format == tournament::Format::knockout) {
    for (auto& [player, position] : positions) position.status = out;
    if (round.finished()) {
      for (const PlayerId& player : tournament::next_field(terms, of.rounds, available))
        positions[player].status = through;
    }
  }
  if (round.finished()) return;
  for (const PlayerId& player : round.byes) positions[player].status = bye;
  for (const tournament::Table& table : round.tables) {
    for (const Seat seat : tournament::going_on(terms, round, table)) positions[table.players[seat]].status = through;
    if (table.finished()) continue;
    for (const PlayerId& player : table.players) positions[player] = {playing, table.id};
  }
}

void note_missed_rounds(const Tournament& of, Positions& positions) {
  for (std::size_t number = 1; number <= of.rounds.size(); ++number) {
    for (const tournament::Table& table : of.rounds[number - 1].tables) {
      for (Seat seat = 0; seat < table.outcomes.size(); ++seat) {
        if (table.outcomes[seat].left == LeaveReason::no_show) positions[table.players[seat]].missed = number;
      }
    }
  }
}

/// So that a whole number has no ".0".
Json points_json(double points) {
  return points == std::trunc(points) ? Json(static_cast<std::int64_t>(points)) : Json(points);
}

std::size_t count_rounds(const Tournament& of, const tournament::Field& available) {
  const tournament::Terms& terms = of.settings.terms;
  if (of.ended()) return of.rounds.size();
  if (terms.format == tournament::Format::swiss) return terms.rounds;
  std::size_t next = 0;
  if (of.round_in_play()) {
    const tournament::Round& round = of.rounds.back();
    next = round.byes.size();
    for (const tournament::Table& table : round.tables) {
      next += table.finished() ? tournament::going_on(terms, round, table).size()
                               : std::min(terms.advance, table.players.size() - 1);
    }
    if (tournament::is_final(terms, round)) next = 1;
  } else {
    next = tournament::next_field(terms, of.rounds, available).size();
  }
  return of.rounds.size() + tournament::plan_rounds(terms, next, of.rounds.size()).size();
}

}  // namespace

TournamentView::TournamentView(Tournament from) : tournament(std::move(from)) {
  using enum EntrantStatus;
  const tournament::Terms& terms = tournament.settings.terms;
  const tournament::Field available = tournament.available();
  tournament::Field ranked;
  for (const Entrant& entrant : tournament.entrants) {
    positions[entrant.player] = {tournament.ended() ? finished : waiting};
    if (entrant.state != Entrant::State::removed) ranked.push_back(entrant.player);
  }
  if (tournament.status == TournamentStatus::playing) {
    place_in_round(tournament, available, positions);
    for (const tournament::Table& table : tournament.rounds.back().tables) {
      if (!table.finished()) tables_playing.push_back(table.id);
    }
  }
  for (const Entrant& entrant : tournament.entrants) {
    EntrantPosition& position = positions[entrant.player];
    if (entrant.state == Entrant::State::absent && !tournament.ended()) position = {absent};
    if (entrant.state == Entrant::State::withdrawn) position = {withdrawn};
    if (entrant.state == Entrant::State::removed) position = {removed};
    if (position.status <= through) ++remaining;
  }

  standings = tournament::standings(terms, tournament.rounds, ranked, available);
  // A knockout's equals come from different tables, and would look unsorted in their order of entry.
  std::ranges::stable_sort(standings, {}, [](const auto& each) { return std::pair(each.rank, -each.score); });
  for (const tournament::Standing& standing : standings) {
    EntrantPosition& position = positions[standing.player];
    const bool undecided = terms.format == tournament::Format::knockout && position.status <= through;
    if (!tournament.rounds.empty() && !undecided) position.rank = standing.rank;
    position.score = standing.score;
  }
  note_missed_rounds(tournament, positions);
  rounds_in_all = count_rounds(tournament, available);
  at_final = !tournament.rounds.empty() && tournament::is_final(terms, tournament.rounds.back());
}

ObjectText TournamentView::summary(bool with_code, std::optional<Duration> next_round_in,
                                   const std::optional<TableId>& watch) const {
  const TournamentSettings& settings = tournament.settings;
  const bool shows_code = with_code || settings.entry == EntryPolicy::code;
  ObjectText fields;
  fields.add("tournament", tournament.id).add("name", settings.name).add("status", name_of(tournament.status));
  fields.add("code", shows_code ? std::optional(tournament.code) : std::nullopt);
  fields.add("game", settings.game).add("format", name_of(settings.terms.format));
  fields.add("commitment", commitment_to(tournament.secret));
  fields.add("round", tournament.rounds.size()).add("rounds", rounds_in_all).add("final", at_final);
  fields.add("entrants", standings.size()).add("remaining", remaining).add("tables_playing", tables_playing.size());
  fields.add("next_round_in_ms", next_round_in).add("watch", watch).add("champions", champions);
  return fields;
}

std::optional<Duration> TournamentView::next_round_in(Instant now, Duration at_least) const {
  const std::optional<Duration> left = tournament.break_left(now);
  return left ? std::optional(std::max(*left, at_least)) : std::nullopt;
}

std::optional<TableId> TournamentView::table_to_watch() const {
  if (at_final) return tournament.rounds.back().tables.front().id;
  return tables_playing.empty() ? std::nullopt : std::optional(tables_playing.front());
}

std::vector<PlayerId> TournamentView::winners() const {
  constexpr std::size_t most = 10;
  std::vector<PlayerId> first;
  for (const tournament::Standing& standing : standings) {
    if (tournament.status != TournamentStatus::over || standing.rank > 1 || first.size() == most) break;
    first.push_back(standing.player);
  }
  return first;
}

std::string name_among(const Profiles& profiles, const PlayerId& player) {
  const auto found = profiles.find(player);
  return found == profiles.end() ? deleted_name : found->second.name;
}

Json standings_json(const TournamentView& view, std::span<const tournament::Standing> entries, TournamentStore& store,
                    bool with_external_ids) {
  std::vector<PlayerId> players;
  for (const tournament::Standing& entry : entries) players.push_back(entry.player);
  const Profiles profiles = store.find_entrants(view.tournament.id, players);
  const bool swiss = view.tournament.settings.terms.format == tournament::Format::swiss;
  std::vector<tournament::SwissTotal> totals;
  if (swiss) totals = tournament::swiss_totals(view.tournament.rounds, players);
  Json list = Json::array();
  for (const auto& [player, rank, score, round] : entries) {
    list.push_back({{"rank", rank},
                    {"player", player},
                    {"name", name_among(profiles, player)},
                    {"score", points_json(score)},
                    {"round", round},
                    {"status", name_of(view.positions.at(player).status)}});
    if (swiss) {
      const auto margin = static_cast<double>(totals[list.size() - 1].margin);
      list.back()["tiebreak"] = points_json(margin / tournament::SwissTotal::parts);
    }
    if (!with_external_ids) continue;
    list.back()["external_id"] = profiles.contains(player) ? or_null(profiles.at(player).external_id) : Json();
  }
  return list;
}

}  // namespace weiqian::core
