#pragma once

#include "protocol/json/values.hpp"
#include "protocol/tournament/advancing.hpp"
#include "protocol/tournament/draw.hpp"

namespace weiqian::test {

/// The body of `GET /tournaments/ID` once p1, p2... have played it out. At each table, earlier seats score more.
inline Json played_tournament(const tournament::Terms& terms, int players) {
  const Secret secret = sha256("secret");
  tournament::Field entrants;
  for (int number = 1; number <= players; ++number) entrants.push_back("p" + std::to_string(number));
  std::vector<tournament::Round> rounds;
  Json draw = Json::array();
  while (!is_over(terms, rounds, entrants)) {
    tournament::Round round = draw_round(terms, secret, rounds, next_field(terms, rounds, entrants));
    Json tables = Json::array();
    for (tournament::Table& table : round.tables) {
      for (int place = 1; place <= std::ssize(table.players); ++place) table.outcomes.push_back({-place, place, place});
      Json results = Json::array();
      for (const tournament::Outcome& own : table.outcomes) {
        const bool advanced = going_on(terms, round, table).contains(results.size());
        results.push_back({{"score", own.score}, {"rank", own.rank}, {"place", own.place}, {"advanced", advanced}});
      }
      const std::string id = "t_" + std::to_string(100 * rounds.size() + tables.size());
      tables.push_back({{"table", id}, {"players", table.players}, {"results", results}});
    }
    draw.push_back({{"tables", tables}, {"byes", round.byes}});
    rounds.push_back(std::move(round));
  }
  const Json settings{{"format", name_of(terms.format)},
                      {"table_size", terms.table_size},
                      {"min_table_size", terms.min_table_size},
                      {"advance", terms.advance},
                      {"rounds", terms.rounds}};
  return {{"status", "over"},           {"settings", settings},
          {"round", rounds.size()},     {"commitment", commitment_to(secret)},
          {"secret", to_hex(secret)},   {"entrants", entrants},
          {"withdrawn", Json::array()}, {"draw", draw}};
}

}  // namespace weiqian::test
