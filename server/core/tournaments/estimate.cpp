#include "server/core/tournaments/estimate.hpp"

#include <map>
#include "games/kit/playthrough.hpp"
#include "protocol/json/values.hpp"
#include "protocol/tournament/layout.hpp"

namespace weiqian::core {
namespace {

/// How long a table waits each time for somebody: to tap a button, or to think.
constexpr Duration pace_of_luck = std::chrono::seconds(3);
constexpr Duration pace_of_skill = std::chrono::seconds(40);

constexpr std::size_t games_simulated = 30;
/// For each size of table. It bounds the work, since a ruleset may make very long games.
constexpr std::size_t moves_simulated = 10'000;

/// How many times each game waited for people, fewest first. Seats that move at once count as one wait.
std::vector<std::int64_t> simulate_waits(const games::Setup& setup) {
  std::vector<std::int64_t> waits;
  for (std::size_t moves = 0; waits.size() < games_simulated && moves < moves_simulated;) {
    games::Playthrough play(setup, sha256(std::to_string(waits.size())));
    play.start(std::vector<std::string>(setup.seats));
    std::int64_t& count = waits.emplace_back();
    std::optional<std::uint32_t> prompt;
    for (const std::size_t most = moves + moves_simulated; !play.result() && moves < most; ++moves) {
      const games::Awaited awaited = play.match().awaited();
      if (std::exchange(prompt, awaited.prompt) != awaited.prompt) ++count;
      const Seat seat = awaited.seats.front();
      const games::Advice advice = play.match().bot_move(seat);
      play.play(SeatSet::only(seat),
                advice.slow ? Json::parse(play.match().choices(seat).front().request) : advice.work_out());
    }
  }
  std::ranges::sort(waits);
  return waits;
}

}  // namespace

TournamentEstimate estimate_tournament(const TournamentSettings& settings, const games::Registry& registry,
                                       const Settings& server, std::size_t entrants) {
  const RulesPtr rules = settings.rules(registry);
  const Duration pace = std::min(rules->game().takes_skill() ? pace_of_skill : pace_of_luck,
                                 settings.idle_timeout.value_or(server.idle_timeout));
  std::map<std::size_t, std::vector<std::int64_t>> waits_by_size;
  TournamentEstimate estimate;
  for (const tournament::Layout& round : tournament::plan_rounds(settings.terms, entrants)) {
    std::vector<std::int64_t>& waits = waits_by_size[round.sizes.front()];
    if (waits.empty()) {
      waits = simulate_waits({.rules = rules,
                              .mode = Mode::private_table,
                              .seats = round.sizes.front(),
                              .options = settings.options,
                              .engine = rules->game().engine()});
    }
    if (estimate.tables.empty()) {
      estimate.game = pace * waits[waits.size() / 2];
    } else {
      estimate.whole += settings.break_time.value_or(Duration::zero());
    }
    // A round is as long as its slowest table, and the slowest of n is expected to outlast n / (n + 1) of all games.
    const std::size_t tables = estimate.tables.emplace_back(round.sizes.size());
    estimate.whole += server.ready_timeout + pace * waits[waits.size() * tables / (tables + 1)];
  }
  return estimate;
}

}  // namespace weiqian::core
