#include "server/core/tournaments/state/tournament.hpp"

#include <fmt/format.h>
#include "protocol/limits.hpp"
#include "protocol/tournament/advancing.hpp"
#include "protocol/tournament/draw.hpp"
#include "server/core/tournaments/state/tournament_reasons.hpp"

namespace weiqian::core {
namespace {

/// A game that ended with no result goes by its scores, and then by seat.
std::vector<tournament::Outcome> outcomes_of(const GameResult& result) {
  std::vector<tournament::Outcome> outcomes;
  for (const GameResult::Standing& own : result.standings) {
    const auto is_better = [&](const GameResult::Standing& other) {
      return std::pair(!other.left, other.score) > std::pair(!own.left, own.score);
    };
    const auto by_score = static_cast<int>(std::ranges::count_if(result.standings, is_better)) + 1;
    outcomes.push_back({.score = own.score, .rank = own.rank.value_or(by_score), .left = own.left});
  }
  std::vector<Seat> order = result.tournament->order;
  if (order.empty()) {
    for (const Seat seat : SeatSet::first(outcomes.size())) order.push_back(seat);
  }
  std::ranges::stable_sort(order, {}, [&](Seat seat) { return outcomes.at(seat).rank; });
  for (int place = 0; const Seat seat : order) outcomes[seat].place = ++place;
  return outcomes;
}

}  // namespace

const Entrant* Tournament::entrant(const PlayerId& player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  return found == entrants.end() ? nullptr : &*found;
}

std::vector<PlayerId> Tournament::entrant_ids() const {
  std::vector<PlayerId> players(entrants.size());
  std::ranges::transform(entrants, players.begin(), &Entrant::player);
  return players;
}

tournament::Field Tournament::available() const {
  tournament::Field field;
  for (const Entrant& each : entrants) {
    if (each.state == Entrant::State::entered) field.push_back(each.player);
  }
  return field;
}

bool Tournament::takes_entries() const {
  const bool rounds_to_come =
      settings.terms.format == tournament::Format::swiss && rounds.size() < settings.terms.rounds;
  return status == TournamentStatus::open || (status == TournamentStatus::playing && rounds_to_come);
}

const tournament::Table* Tournament::table_in_play(const TableId& table) const {
  if (status != TournamentStatus::playing) return nullptr;
  const auto found = std::ranges::find(rounds.back().tables, table, &tournament::Table::id);
  return found == rounds.back().tables.end() || found->finished() ? nullptr : &*found;
}

std::optional<Duration> Tournament::break_left(Instant now) const {
  constexpr Duration skew_between_nodes = std::chrono::minutes(1);
  if (status != TournamentStatus::playing || round_in_play() || !settings.break_time) return std::nullopt;
  // Otherwise a clock that is put back would make the break as much longer.
  if (now < round_ended - skew_between_nodes) return Duration::zero();
  return std::clamp(round_ended + *settings.break_time - now, Duration::zero(), *settings.break_time);
}

void Tournament::check_not_ended() const {
  if (status == TournamentStatus::over) throw Refusal(reasons::tournament_over, "that tournament is over");
  if (ended()) throw Refusal(reasons::tournament_over, "that tournament has been called off");
}

void Tournament::check_entry(const PlayerId& player, bool by_organiser) const {
  if (!takes_entries()) throw Refusal(reasons::entry_closed, "that tournament takes no more entries");
  if (entrant(player) != nullptr) return;
  if (!by_organiser && settings.entry == EntryPolicy::backend) {
    throw Refusal(reasons::invitation_only, "only its organiser enters people in that tournament");
  }
  if (entrants.size() >= limits::tournament_entrants) {
    throw Refusal(reasons::tournament_full, fmt::format("a tournament takes {} entrants", limits::tournament_entrants));
  }
}

void Tournament::enter(const PlayerId& player) {
  const auto found = std::ranges::find(entrants, player, &Entrant::player);
  (found == entrants.end() ? entrants.emplace_back() : *found) = {player};
}

bool Tournament::come_back(const PlayerId& player) {
  if (status != TournamentStatus::playing || settings.terms.format != tournament::Format::swiss) return false;
  const auto own = std::ranges::find(entrants, player, &Entrant::player);
  if (own == entrants.end() || !own->takes_part()) return false;
  const auto may_be_missing = [&](const tournament::Table& table) {
    return !table.finished() && std::ranges::count(table.players, player) != 0;
  };
  if (own->state == Entrant::State::entered && std::ranges::none_of(rounds.back().tables, may_be_missing)) return false;
  const Entrant back{player, Entrant::State::entered, rounds.size()};
  return std::exchange(*own, back) != back;
}

bool Tournament::withdraw(const PlayerId& player) {
  const auto own = std::ranges::find(entrants, player, &Entrant::player);
  if (ended() || own == entrants.end() || !own->takes_part()) return false;
  own->state = Entrant::State::withdrawn;
  if (status == TournamentStatus::open) entrants.erase(own);
  return true;
}

bool Tournament::remove(const PlayerId& player) {
  const auto own = std::ranges::find(entrants, player, &Entrant::player);
  if (ended() || own == entrants.end()) return false;
  return std::exchange(own->state, Entrant::State::removed) != Entrant::State::removed;
}

void Tournament::count(const GameResult& result, Instant now) {
  if (table_in_play(result.table) == nullptr) return;
  tournament::Table& table = *std::ranges::find(rounds.back().tables, result.table, &tournament::Table::id);
  table.outcomes = outcomes_of(result);
  for (Seat seat = 0; seat < table.players.size(); ++seat) {
    if (settings.terms.format != tournament::Format::swiss || table.outcomes.at(seat).left != LeaveReason::no_show) {
      continue;
    }
    Entrant& missing = *std::ranges::find(entrants, table.players[seat], &Entrant::player);
    if (missing.takes_part() && missing.back_in < rounds.size()) missing.state = Entrant::State::absent;
  }
  round_ended = now;
}

void Tournament::draw(const std::function<TableId()>& new_id, Instant now) {
  tournament::Field field = tournament::next_field(settings.terms, rounds, available());
  if (rounds.empty() && field.size() < settings.terms.min_table_size) {
    throw Refusal(reasons::too_few_entrants, fmt::format("a tournament of {} needs {} entrants, and this one has {}",
                                                         settings.game, settings.terms.min_table_size, field.size()));
  }
  rounds.push_back(tournament::draw_round(settings.terms, secret, rounds, std::move(field)));
  for (tournament::Table& table : rounds.back().tables) table.id = new_id();
  status = TournamentStatus::playing;
  round_began = round_ended = now;  // A Swiss round that too few came to has no table to wait for.
  tables_to_end.clear();
}

void Tournament::conclude(Instant now) {
  if (status != TournamentStatus::playing || round_in_play()) return;
  if (!tournament::is_over(settings.terms, rounds, available())) return;
  status = TournamentStatus::over;
  ended_at = now;
}

bool Tournament::cancel(Instant now) {
  if (status == TournamentStatus::cancelled) return false;
  check_not_ended();
  status = TournamentStatus::cancelled;
  ended_at = now;
  return true;
}

}  // namespace weiqian::core
