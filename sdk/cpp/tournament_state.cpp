#include "sdk/cpp/tournament_state.hpp"

#include <algorithm>

#include "protocol/limits.hpp"

namespace weiqian::sdk {

TournamentState TournamentState::read(const JsonValue& message) {
  const JsonValue you = message["you"];
  return {.id = message["tournament"].text(),
          .name = message["name"].text(),
          .status = message["status"].text(),
          .game = message["game"].text(),
          .format = message["format"].text(),
          .commitment = message["commitment"].text(),
          .round = message["round"].number(),
          .rounds = message["rounds"].number(),
          .is_final = message["final"].flag(),
          .entrants = message["entrants"].number(),
          .remaining = message["remaining"].number(),
          .tables_playing = message["tables_playing"].number(),
          .next_round_in = message["next_round_in_ms"].duration(),
          .to_watch = message["watch"].text(),
          .champions = message["champions"].texts(),
          .you = {you["status"].text(), you["table"].text(), you["rank"].optional_number(), you["score"].real(),
                  you["missed"].optional_number()}};
}

bool TournamentState::is_done() const {
  return status == "over" || status == "cancelled" || you.status == "withdrawn" || you.status == "removed";
}

bool is_tournament_code(std::string_view typed) {
  const auto counts = [](char letter) { return letter != ' ' && letter != '-'; };
  return std::cmp_equal(std::ranges::count_if(typed, counts), limits::tournament_code_chars);
}

}  // namespace weiqian::sdk
