// Plays through a tournament of Weiqian. Usage: entrant-player CODE

#include "games/weiqian/sdk/game.hpp"

int main(int argc, char** argv) try {
  using namespace weiqian::sdk;
  if (argc != 2) throw std::runtime_error("give the tournament's code");
  const std::string code = argv[1];
  Player<dice::Game> player({.name = "C++ bot"});
  player.on_tournament = [](const TournamentState& news) { fmt::print("Round {}: {}\n", news.round, news.you.status); };
  const TournamentOutcome outcome = player.enter(code, [](auto&) { return dice::Move::play_on; });
  fmt::print("Place {} of {}\n", outcome.tournament.you.rank.value_or(0), outcome.tournament.entrants);
  return outcome.cheated() ? 1 : 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
