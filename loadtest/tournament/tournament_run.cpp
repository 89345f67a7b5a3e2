#include "loadtest/tournament/tournament_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "loadtest/tournament/audit.hpp"
#include "loadtest/tournament/entrant.hpp"
#include "loadtest/tournament/organiser.hpp"

namespace weiqian::load {
namespace {

class TournamentRun {
 public:
  explicit TournamentRun(EventLoop& loop)
      : loop_(loop), shared_{.code = organiser_.code(), .entrants = std::vector<EntrantLog>(scenario_.players)} {
    stats_.tournament = organiser_.id();
    for (std::size_t number = 0; number < scenario_.players; ++number) {
      auto entrant = std::make_unique<Entrant>(context_, number, shared_);
      entrants_.push_back(entrant.get());
      loop_.add(std::move(entrant));
    }
  }

  RunResult play() {
    // The count of entrants comes to each up to a second late, and with it the number of rounds.
    bool goes_well = loop_.go_until(context_.now + scenario_.ramp + scenario_.patience, "entering", [&] {
      return stats_.arrival.waiting() == 0 && std::cmp_equal(news().entrants, scenario_.players);
    });
    if (goes_well) loop_.go_until(context_.now + scenario_.warmup, "waiting", [] { return false; });
    loop_.start_measuring();
    try {
      while (goes_well && !news().is_done()) goes_well = play_round();
      loop_.stop_measuring();
      goes_well ? check() : give_up();
    } catch (const std::runtime_error& refusal) {
      loop_.stop_measuring();
      ++stats_.errors[refusal.what()];
    }
    return loop_.finish();
  }

 private:
  sdk::TournamentState news() const { return shared_.entrants.front().news(); }

  bool play_round() {
    const int round = ++shared_.round;
    shared_.times = {};
    shared_.past_round = 0;
    shared_.holds_moves = news().format == "knockout" && news().rounds == round;
    shared_.round_started = Clock::now();
    // On another thread, so that the tables are heard as they come.
    std::future<void> starting = std::async(std::launch::async, &Organiser::start_round, &organiser_, round);
    const auto is_done = [&](std::size_t count) {
      if (starting.valid() && starting.wait_for(Duration()) == std::future_status::ready) starting.get();
      return count == scenario_.players;
    };
    const std::string phase = fmt::format("round {}", round);
    if (shared_.holds_moves) gather_for_final(phase, [&] { return is_done(shared_.at_final); });

    bool is_over = false;
    // It may take as long as it likes, while somebody moves.
    for (std::optional<std::uint64_t> seen; !is_over && std::exchange(seen, activity()) != activity();) {
      is_over = loop_.go_until(context_.now + scenario_.think + scenario_.patience, phase,
                               [&] { return is_done(shared_.past_round); });
    }
    stats_.rounds.push_back(shared_.times);
    return is_over;
  }

  void gather_for_final(const std::string& phase, const std::function<bool()>& all_are_there) {
    if (loop_.go_until(context_.now + scenario_.patience, phase, all_are_there)) {
      stats_.all_watching = context_.now - shared_.round_started;
    } else {
      stats_.errors["a player never got to see the final"] = scenario_.players - shared_.at_final;
    }
    const auto is_finalist = [&](const EntrantLog& log) {
      return std::ranges::any_of(log.tables, [&](const auto& table) { return table.second.round == shared_.round; });
    };
    stats_.watchers = shared_.at_final -
                      std::min<std::size_t>(shared_.at_final, std::ranges::count_if(shared_.entrants, is_finalist));
    shared_.holds_moves = false;
    for (Entrant* entrant : entrants_) entrant->act();
  }

  std::uint64_t activity() const { return stats_.moves + stats_.idles; }

  void check() {
    if (news().status != "over") return give_up();
    audit_tournament(organiser_.draw(), organiser_.standings(), shared_.entrants, scenario_.allow_restarts, stats_);
  }

  void give_up() {
    ++stats_.errors["the tournament was not played to its end"];
    organiser_.call_off();
  }

  EventLoop& loop_;
  RunContext& context_ = loop_.context;
  const Scenario& scenario_ = context_.scenario;
  RunStats& stats_ = context_.stats;
  Organiser organiser_{scenario_};
  SharedState shared_;
  std::vector<Entrant*> entrants_;
};

}  // namespace

RunResult play_tournament(EventLoop& loop) { return TournamentRun(loop).play(); }

}  // namespace weiqian::load
