#include "loadtest/run.hpp"

#include <fmt/core.h>

#include <thread>

#include "loadtest/peers/clients.hpp"
#include "loadtest/tournament/tournament_run.hpp"
#include "loadtest/users/spectator.hpp"
#include "loadtest/users/virtual_user.hpp"
#include "server/net/io/open_files.hpp"

namespace weiqian::load {
namespace {

constexpr Duration time_to_start{3000};
constexpr Duration between_knocks{50};

/// A script may have started them only just now. One that still refuses is reported by the first player to try it.
void wait_for_servers(const Scenario& scenario) {
  const Time latest = Clock::now() + time_to_start;
  for (const sdk::Address& server : scenario.servers) {
    const Endpoint endpoint(server);
    while (Clock::now() < latest && endpoint.refuses()) std::this_thread::sleep_for(between_knocks);
  }
}

RunResult play_from_queue(EventLoop& loop) {
  RunContext& context = loop.context;
  const Scenario& scenario = context.scenario;
  RunStats& stats = context.stats;
  for (std::size_t number = 0; number < scenario.players; ++number) {
    loop.add(scenario.protocol == "weiqian" ? std::make_unique<VirtualUser>(context, number)
                                            : peer_client(context, number));
  }
  for (std::size_t number = scenario.players; number < scenario.connections(); ++number) {
    loop.add(std::make_unique<Spectator>(context, number));
  }
  loop.go_until(context.now + scenario.ramp + scenario.patience, "arriving",
                [&] { return stats.arrival.waiting() == 0; });
  const auto nobody_came = [&] { return stats.arrival.waiting() == scenario.connections(); };
  loop.go_until(context.now + scenario.warmup, "warming up", nobody_came);

  loop.start_measuring();
  loop.go_until(context.now + scenario.duration, "measuring", nobody_came);
  loop.stop_measuring();
  if (stats.moves == 0 && scenario.think < scenario.duration) ++stats.errors["no move was made"];
  return loop.finish();
}

}  // namespace

RunResult run(const Scenario& scenario, const ShowProgress& show_progress) {
  net::raise_open_file_limit();
  if (const std::size_t room = net::descriptors_for_sockets(); scenario.connections() > room) {
    throw std::runtime_error(fmt::format("the limit on open files allows {} players: raise it with `ulimit -n`", room));
  }
  for (const int pid : {scenario.server_pid, scenario.database_pid}) {
    if (pid != 0 && !usage_of(pid)) throw std::runtime_error(fmt::format("no process has the id {}", pid));
  }
  wait_for_servers(scenario);
  EventLoop loop(scenario, show_progress);
  return scenario.tournament ? play_tournament(loop) : play_from_queue(loop);
}

}  // namespace weiqian::load
