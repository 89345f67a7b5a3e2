#include "server/core/queries/result_json.hpp"

#include "protocol/json/values.hpp"
#include "server/core/sessions/messages.hpp"
#include "server/core/tables/state/seating.hpp"

namespace weiqian::core {

Json result_json(const GameResult& result) {
  Json standings = Json::array();
  for (const GameResult::Standing& standing : result.standings) {
    standings.push_back({{"seat", standing.seat},
                         {"player", or_null(standing.player)},
                         {"external_id", or_null(standing.external_id)},
                         {"name", standing.name.empty() ? deleted_name : standing.name},
                         {"bot", !standing.player},
                         {"score", standing.score},
                         {"rank", or_null(standing.rank)},
                         {"won", or_null(standing.won)},
                         {"left", standing.left ? Json(name_of(*standing.left)) : Json()}});
  }
  return {{"table", result.table},
          {"game", result.game},
          {"mode", result.mode},
          {"ranked", result.ranked},
          {"ended_at", format_time(result.ended_at)},
          {"reason", result.reason},
          {"tournament", result.tournament ? Json(result.tournament->tournament) : Json()},
          {"round", result.tournament ? Json(result.tournament->round) : Json()},
          {"metadata", result.metadata.empty() ? Json() : Json::parse(result.metadata)},
          {"standings", std::move(standings)}};
}

}  // namespace weiqian::core
