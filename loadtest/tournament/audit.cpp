#include "loadtest/tournament/audit.hpp"

#include <cmath>

#include "protocol/tournament/standings.hpp"
#include "sdk/cpp/draw_verifier.hpp"

namespace weiqian::load {
namespace {

using EntrantLogs = std::map<std::string, const EntrantLog*>;

/// The wire may round Swiss points.
bool is_same_score(double one, double other) { return std::abs(one - other) < 0.01; }

/// Empty if the player saw what the draw says of this seat.
std::string_view seat_fault(const EntrantLog& log, const tournament::Table& table, int round, Seat seat,
                            bool may_have_missed) {
  const auto found = log.tables.find(table.id);
  if (found == log.tables.end()) return may_have_missed ? "" : "a player never saw the table that they were drawn at";
  const TableSeen& seen = found->second;
  if (seen.round != round || seen.seat != seat) return "a player sat elsewhere than the draw says";
  if (!seen.left && !seen.score_and_rank) return may_have_missed ? "" : "a player never saw their game end";
  const tournament::Outcome& outcome = table.outcomes.at(seat);
  const bool agrees = seen.left == outcome.left.has_value() &&
                      (seen.left || seen.score_and_rank == std::pair(outcome.score, outcome.rank));
  return agrees ? "" : "a result differs from what its player saw";
}

void audit_games(const sdk::Draw& draw, const EntrantLogs& logs, bool may_have_missed, RunStats& stats) {
  std::size_t unexplained = 0;
  for (const auto& [player, log] : logs) unexplained += log->tables.size();
  for (int number = 1; const tournament::Round& round : draw.rounds) {
    for (const tournament::Table& table : round.tables) {
      for (Seat seat = 0; seat < table.players.size(); ++seat) {
        const EntrantLog& log = *logs.at(table.players[seat]);
        unexplained -= log.tables.count(table.id);
        const std::string_view fault = seat_fault(log, table, number, seat, may_have_missed);
        if (!fault.empty()) ++stats.errors[std::string(fault)];
      }
    }
    ++number;
  }
  if (unexplained > 0) stats.errors["a player sat at a table that is not in the draw"] += unexplained;
}

void audit_standings(const sdk::Draw& draw, const std::vector<sdk::JsonValue>& shown, const EntrantLogs& logs,
                     RunStats& stats) {
  std::vector<tournament::Standing> due = standings(draw.terms, draw.rounds, draw.entrants, draw.stayers);
  // The API lists equals by their scores.
  std::ranges::stable_sort(due, {}, [](const auto& each) { return std::pair(each.rank, -each.score); });
  if (shown.size() != due.size()) {
    ++stats.errors["the standings do not list each entrant once"];
    return;
  }
  for (std::size_t index = 0; index < due.size(); ++index) {
    const auto is_due = [&](std::optional<int> rank, double score) {
      return rank == static_cast<int>(due[index].rank) && is_same_score(score, due[index].score);
    };
    const sdk::JsonValue& entry = shown[index];
    if (entry["player"].text() != due[index].player ||
        !is_due(entry["rank"].optional_number(), entry["score"].real())) {
      ++stats.errors["the standings do not follow from the results"];
    }
    const sdk::OwnEntry told = logs.at(due[index].player)->news().you;
    if (!is_due(told.rank, told.score)) ++stats.errors["a player was told another place than the results give"];
    ++stats.standings_checked;
  }
}

}  // namespace

void audit_tournament(const sdk::JsonValue& document, const std::vector<sdk::JsonValue>& standings,
                      const std::vector<EntrantLog>& entrants, bool may_have_missed, RunStats& stats) {
  const sdk::Draw draw = sdk::Draw::read(document);
  EntrantLogs logs;
  for (const EntrantLog& log : entrants) logs[log.player] = &log;
  const auto is_known = [&](const std::string& player) { return logs.contains(player); };
  const auto saw_other_commitment = [&](const EntrantLog& log) {
    return log.news().commitment != document["commitment"].text();
  };
  if (const sdk::Verdict verdict = sdk::verify_draw(document); !verdict.sound) {
    ++stats.errors[verdict.text];
  } else if (std::ranges::any_of(entrants, saw_other_commitment)) {
    ++stats.errors["a player was shown another commitment"];
  } else if (draw.entrants.size() != entrants.size() || !std::ranges::all_of(draw.entrants, is_known)) {
    ++stats.errors["the entrants are not those who entered"];
  } else {
    audit_games(draw, logs, may_have_missed, stats);
    audit_standings(draw, standings, logs, stats);
  }
}

}  // namespace weiqian::load
