#include "tests/simulation/audit/tournament_ledger.hpp"

#include <cmath>

#include "protocol/json/values.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::simulation {
namespace {

using EntrantState = core::Entrant::State;

bool is_swiss(const core::Tournament& of) { return of.settings.terms.format == tournament::Format::swiss; }

std::multiset<core::PlayerId> field_of(const tournament::Round& round) {
  std::multiset<core::PlayerId> field(round.byes.begin(), round.byes.end());
  for (const tournament::Table& table : round.tables) field.insert(table.players.begin(), table.players.end());
  return field;
}

/// Deliberately not tournament::going_on().
bool went_on(const core::Tournament& of, const tournament::Round& round, const core::PlayerId& player) {
  for (const tournament::Table& table : round.tables) {
    const auto seat = std::ranges::find(table.players, player);
    if (seat == table.players.end()) continue;
    const tournament::Outcome& own = table.outcomes.at(static_cast<std::size_t>(seat - table.players.begin()));
    const auto place = static_cast<std::size_t>(own.place);
    return !own.left && place <= of.settings.terms.advance && place < table.players.size();
  }
  return std::ranges::count(round.byes, player) != 0;
}

bool has_missed_a_round(const core::Tournament& of, const core::PlayerId& player) {
  for (const tournament::Round& round : of.rounds) {
    for (const tournament::Table& table : round.tables) {
      for (Seat seat = 0; seat < table.outcomes.size(); ++seat) {
        if (table.players[seat] == player && table.outcomes[seat].left == LeaveReason::no_show) return true;
      }
    }
  }
  return false;
}

/// Positive if the first finished above the second. A game with no result goes by its scores.
int compare_finishes(const core::GameResult::Standing& first, const core::GameResult::Standing& second) {
  if (first.left || second.left) return first.left ? -1 : 1;
  return first.rank && second.rank ? *second.rank - *first.rank : first.score - second.score;
}

}  // namespace

void TournamentLedger::stored(const core::TournamentId& id) {
  core::Tournament after = core::read_tournament(store_.tournaments.at(id));
  if (const auto known = latest_.find(id); known != latest_.end()) {
    const core::Tournament& before = known->second;
    require(!before.ended(), "a tournament that has ended never changes", id);
    require(before.secret == after.secret, "a tournament keeps its secret", id);
    audit_entrants(before, after);
    audit_rounds(before, after);
    if (after.rounds.size() > before.rounds.size()) audit_draw(after);
  }
  if (after.status == core::TournamentStatus::over) audit_standings(after);
  if (after.status == core::TournamentStatus::cancelled) simulator_.note("tournaments called off", id);
  latest_.insert_or_assign(id, std::move(after));
}

void TournamentLedger::audit_entrants(const core::Tournament& before, const core::Tournament& after) const {
  for (const core::Entrant& was : before.entrants) {
    const core::PlayerId& player = was.player;
    const core::Entrant* is = after.entrant(player);
    const EntrantState state = is == nullptr ? EntrantState::withdrawn : is->state;
    if (state == was.state) continue;
    simulator_.note(state == EntrantState::entered ? "entrants who came back"
                                                   : "entrants " + std::string(name_of(state)));
    const bool barred = !store_.players.contains(player) || store_.players.at(player).banned;
    require(state == EntrantState::entered || (state == EntrantState::withdrawn && may_withdraw_.contains(player)) ||
                (state == EntrantState::removed && (barred || may_be_removed_.contains(player))) ||
                (state == EntrantState::absent && has_missed_a_round(after, player)),
            "no entrant is lost", player);
  }
}

void TournamentLedger::audit_rounds(const core::Tournament& before, const core::Tournament& after) const {
  const std::size_t count = before.rounds.size();
  require(after.rounds.size() == count || after.rounds.size() == count + 1, "rounds are drawn one by one", after.id);
  for (std::size_t index = 0; index < count; ++index) {
    const tournament::Round& was = before.rounds[index];
    const tournament::Round& is = after.rounds[index];
    require(was.byes == is.byes && was.tables.size() == is.tables.size(), "no round is drawn twice", after.id);
    for (std::size_t number = 0; number < was.tables.size(); ++number) {
      const tournament::Table& table = is.tables[number];
      const tournament::Table& earlier = was.tables[number];
      require(earlier.id == table.id && earlier.players == table.players, "no round is drawn twice", after.id);
      require(!earlier.finished() || earlier == table, "a result counts once", table.id);
      if (table.finished() && !earlier.finished()) audit_result(table);
    }
    require(is.finished() || index + 1 == after.rounds.size(), "a round waits for the one before", after.id);
  }
}

const core::GameResult* TournamentLedger::logged(const core::TableId& table) const {
  const auto found = std::ranges::find(store_.result_log, table, [](const auto& entry) { return entry.result.table; });
  return found == store_.result_log.end() ? nullptr : &found->result;
}

void TournamentLedger::audit_result(const tournament::Table& table) const {
  const core::GameResult* result = logged(table.id);
  if (result == nullptr) {
    require(store_.aside.contains(table.id), "a table counts only once its result is in the log", table.id);
    return simulator_.note("tournaments' tables counted though set aside", table.id);
  }
  for (Seat seat = 0; seat < table.players.size(); ++seat) {
    const core::GameResult::Standing& own = result->standings.at(seat);
    const tournament::Outcome& outcome = table.outcomes.at(seat);
    require(own.player == table.players[seat] && own.score == outcome.score && own.left == outcome.left,
            "a table counts as the log has it", table.id);
    for (Seat other = 0; other < table.players.size(); ++other) {
      require(compare_finishes(own, result->standings.at(other)) <= 0 || outcome.place < table.outcomes.at(other).place,
              "places follow from the log", table.id);
    }
  }
}

void TournamentLedger::audit_draw(const core::Tournament& tournament) {
  const tournament::Round& round = tournament.rounds.back();
  const std::multiset<core::PlayerId> field = field_of(round);
  std::size_t expected = 0;
  for (const core::Entrant& entrant : tournament.entrants) {
    const bool qualifies = is_swiss(tournament) || tournament.rounds.size() == 1 ||
                           went_on(tournament, tournament.rounds[tournament.rounds.size() - 2], entrant.player);
    if (entrant.state != EntrantState::entered || !qualifies) continue;
    require(field.count(entrant.player) == 1, "everybody who is in a round is drawn once", entrant.player);
    ++expected;
  }
  // Both games seat two, so nobody is ever called back to make up a table.
  require(field.size() == expected, "nobody is drawn who is out", tournament.id);
  for (const tournament::Table& table : round.tables) drawn_[table.id] = {tournament.id, table.players};
  simulator_.note("rounds drawn", tournament.id);
}

void TournamentLedger::table_written(const core::TableId& table, const Json& header) {
  const auto drawn = drawn_.find(table);
  require((drawn != drawn_.end()) == header.contains("tournament"), "a tournament's tables are those of its draws",
          table);
  if (drawn == drawn_.end()) return;
  require(drawn->second.secret.value_or(header.at("secret")) == header.at("secret"), "a drawn table is opened once",
          table);
  drawn->second.secret = header.at("secret");
}

/// From the log alone, but for the byes. A table that was set aside leaves everybody level.
double TournamentLedger::swiss_points(const core::Tournament& tournament, const core::PlayerId& player) const {
  double points = 0;
  for (const tournament::Round& round : tournament.rounds) {
    points += 50.0 * static_cast<double>(std::ranges::count(round.byes, player));
    for (const tournament::Table& table : round.tables) {
      if (logged(table.id) == nullptr) points += 50.0 * static_cast<double>(std::ranges::count(table.players, player));
    }
  }
  for (const auto& [number, result] : store_.result_log) {
    const auto own = std::ranges::find(result.standings, player, &core::GameResult::Standing::player);
    if (!result.tournament || result.tournament->tournament != tournament.id) continue;
    if (own == result.standings.end() || own->left) continue;
    for (const core::GameResult::Standing& other : result.standings) {
      if (other.seat == own->seat) continue;
      const int lead = compare_finishes(*own, other);
      points += (lead > 0 ? 100.0 : lead == 0 ? 50.0 : 0.0) / static_cast<double>(result.standings.size() - 1);
    }
  }
  return points;
}

void TournamentLedger::audit_standings(const core::Tournament& tournament) const {
  const std::vector<tournament::Standing> standings = core::TournamentView(tournament).standings;
  const auto is_ranked = [](const core::Entrant& entrant) { return entrant.state != EntrantState::removed; };
  require(std::ssize(standings) == std::ranges::count_if(tournament.entrants, is_ranked), "every entrant has a place",
          tournament.id);
  const auto merit = [&](const core::PlayerId& player) {
    if (is_swiss(tournament)) return swiss_points(tournament, player);
    // A round counts as reached by whoever went on to it, even if they then withdrew.
    const auto won = [&](const tournament::Round& round) { return went_on(tournament, round, player); };
    return static_cast<double>(std::ranges::count_if(tournament.rounds.begin(), tournament.rounds.end() - 1, won));
  };
  constexpr double rounding = 1e-6;
  for (std::size_t index = 0; index < standings.size(); ++index) {
    const tournament::Standing& own = standings[index];
    require(!is_swiss(tournament) || std::abs(own.score - merit(own.player)) < rounding,
            "Swiss points follow from the result log", own.player);
    require(index == 0 || merit(standings[index - 1].player) + rounding > merit(own.player),
            "the standings follow from the result log", own.player);
  }
  simulator_.note("tournaments played out, " + std::string(name_of(tournament.settings.terms.format)), tournament.id);
}

void TournamentLedger::heard(const core::PlayerId& player, const Json& news) const {
  const core::Tournament& tournament = latest_.at(news.at("tournament"));
  require(news.at("round") <= tournament.rounds.size(), "a round is stored before anybody hears of it", tournament.id);
  require(tournament.entrant(player) != nullptr || may_withdraw_.contains(player), "no entrant is lost", player);
  const Json& you = news.at("you");
  if (!you.at("table").is_null()) {
    require(std::ranges::count(drawn_.at(you.at("table")).players, player) == 1,
            "an entrant is sent to their own table", player);
  }
  if (news.at("status") != "over" || you.at("rank").is_null()) return;
  const core::TournamentView view(tournament);
  require(you.at("rank") == view.positions.at(player).rank.value(), "an entrant is told their place", player);
  simulator_.note("final places heard", player);
}

void TournamentLedger::restored() {
  latest_.clear();
  for (const auto& [id, stored] : store_.tournaments) {
    require(stored.heading.status != core::TournamentStatus::playing, "a restore brings no round back to life", id);
    latest_.emplace(id, core::read_tournament(stored));
  }
}

void TournamentLedger::audit_all() const {
  for (const auto& [id, player] : store_.players) {
    require(!player.tournament, "nobody is left in a tournament that has ended", id);
  }
}

}  // namespace weiqian::simulation
