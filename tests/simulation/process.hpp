#pragma once

#include "server/core/runtime/task.hpp"
#include "server/core/server.hpp"
#include "server/core/tournaments/director.hpp"
#include "tests/core/support/fakes.hpp"
#include "tests/simulation/audit/ledger.hpp"
#include "tests/simulation/storage/cluster_store.hpp"

namespace weiqian::simulation {

class Process;

/// One connection. It keeps its order in both directions, as TCP does.
struct Link {
  core::ConnectionId id = 0;
  std::shared_ptr<Process> process;
  Duration latency{};
  /// Both are emptied when the visitor's end has gone.
  std::function<void(const Sent&)> on_message;
  std::function<void()> on_close;
  /// What is still on its way is lost.
  bool cut = false;
  /// Whom the process has welcomed on it.
  core::PlayerId player;
  Instant last_up{};
  Instant last_down{};
};

/// What is wrong on a node's machine. It outlives the node's processes.
struct Troubles {
  Instant frozen_until{};
  Instant slow_until{};
  Instant disk_fails_until{};     // The journal lane.
  Instant database_away_until{};  // The other lanes of the store.
  /// Commits take effect and are not answered, as when a synchronous standby is lost.
  Instant unanswered_until{};
  /// No answer comes from the database, not even a failure.
  Instant hangs_until{};
  /// Of jobs that fail, before or after their commit, at any time until `flaky_until`.
  std::size_t flaky_percent = 0;
  Instant flaky_until{};

  Instant over_at() const {
    return std::max({frozen_until, slow_until, disk_fails_until, database_away_until, unanswered_until, hangs_until});
  }
};

/// One life of a server: the real core, and what server/app/loop.cpp and the lanes would do around it.
class Process final : public std::enable_shared_from_this<Process>, core::Network, core::Workers, test::QuietObserver {
 public:
  struct Surroundings {
    Simulator& simulator;
    SingleStore& store;
    Ledger& ledger;
    core::Secrets& secrets;
    const games::Registry& registry;
  };

  Process(const Surroundings& around, const Troubles& troubles, int id, const core::Settings& settings);
  /// Call it once, when a shared_ptr owns the process.
  void start();

  void accept(const std::shared_ptr<Link>& link);
  void deliver(const std::shared_ptr<Link>& link, std::string message);
  void notice_close(const std::shared_ptr<Link>& link, Duration wait);
  void announce(core::ControlEvent bulletin);
  /// As the HTTP API does. Nobody learns how it went.
  void direct_tournament(const std::function<core::ViewPtr(core::Director&)>& order);

  void set_clock(Duration offset);
  void reload(core::Settings settings);
  void stop();
  void crash();

  bool running() const { return server_ != nullptr; }
  bool ready() const { return running() && server_->takes_players(); }
  core::Gauges gauges() const { return server_->gauges(); }
  const std::map<core::ConnectionId, std::shared_ptr<Link>>& links() const { return links_; }
  const Member& member() const { return member_; }
  const Troubles& troubles() const { return troubles_; }

 private:
  void send(core::ConnectionId connection, std::string_view message) override;
  void close(core::ConnectionId connection, CloseCode code, std::string_view reason) override;
  void submit(core::Lane lane, std::string_view owner, std::function<void(core::Stores&)> work,
              std::function<void(bool)> done) override;
  void log(const core::LogEntry& entry) override;

  /// Gives the core one input at that time, or as soon after as the process runs, and checks it afterwards.
  void step_at(Instant time, Simulator::Action input);
  void step(const Simulator::Action& input);
  void thaw();
  void after_step();
  bool uses_postgres(core::Lane lane) const;
  bool run_job(core::Lane lane, const std::function<void(core::Stores&)>& work);
  Instant next_arrival(const Link& link, Instant& last);
  void hang_up(const std::shared_ptr<Link>& link);

  Surroundings around_;
  Simulator& simulator_;
  const Troubles& troubles_;
  Member member_;
  std::map<core::ConnectionId, std::shared_ptr<Link>> links_;
  std::map<core::Lane, Instant> lane_busy_until_;
  std::optional<Instant> alarm_;
  std::optional<Instant> stopping_since_;
  bool taking_answer_ = false;
  std::vector<Simulator::Action> frozen_inputs_;
  Instant last_ran_;
  Duration time_frozen_{};
  std::shared_ptr<const Sent> last_sent_;
  std::unique_ptr<core::Server> server_;
  std::optional<core::TaskScope> orders_;
};

}  // namespace weiqian::simulation
