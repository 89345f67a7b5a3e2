// What a ranked game that somebody left costs the loop. See docs/maintainers/performance.md.

#include <benchmark/benchmark.h>

#include "games/bundled.hpp"
#include "games/kit/play_out.hpp"
#include "games/kit/registry.hpp"

namespace weiqian::games {
namespace {

/// A full table whose first seat leaves at once. Each iteration has other luck.
void play_out_a_game(benchmark::State& state, std::string_view id) {
  const Game& game = *Registry(bundled()).find_game(id);
  const Setup setup{.rules = game.bundled_rules().front(), .seats = game.seats(Mode::online).value().most};
  for (int number = 0; state.KeepRunning(); ++number) {
    Playthrough play(setup, sha256(std::to_string(number)));
    play.start(std::vector<std::string>(setup.seats));
    play.forfeit(SeatSet::only(0), LeaveReason::quit);
    benchmark::DoNotOptimize(play_out(play).value());
  }
}

BENCHMARK_CAPTURE(play_out_a_game, weiqian, "weiqian")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(play_out_a_game, thirteen, "thirteen")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace weiqian::games
