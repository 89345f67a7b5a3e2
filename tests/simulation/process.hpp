#pragma once

#include "server/core/runtime/task.hpp"
#include "server/core/server.hpp"
#include "server/core/tournaments/director.hpp"
#include "tests/core/support/fakes.hpp"
#include "tests/simulation/audit/ledger.hpp"
#include "tests/simulation/hungry_secrets.hpp"
#include "tests/simulation/occupancy/tenant.hpp"
#include "tests/simulation/storage/cluster_store.hpp"
#include "tests/simulation/storage/deadlocking_tables.hpp"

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

/// One life of a server: the real core, and what server/app/loop.cpp and the lanes would do around it.
class Process final : public std::enable_shared_from_this<Process>, core::Network, core::Workers, test::QuietObserver {
 public:
  struct Surroundings {
    Simulator& simulator;
    SingleStore& store;
    Ledger& ledger;
    core::Secrets& secrets;
    const games::Registry& registry;
    const Occupancy& occupancy;
  };

  Process(const Surroundings& around, Tenant& tenant, int id, const core::Settings& settings);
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
  /// Whether the table is here and the player no longer plays at it, which the store may not know yet.
  bool has_unseated(const core::PlayerId& player, const core::TableId& table) const;
  const std::map<core::ConnectionId, std::shared_ptr<Link>>& links() const { return links_; }
  const Member& member() const { return member_; }
  const Troubles& troubles() const { return troubles_; }

 private:
  enum class Ending : std::uint8_t { done, failed, denied };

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
  Ending run_job(core::Lane lane, const std::function<void(core::Stores&)>& work);
  Instant next_arrival(const Link& link, Instant& last);
  void check_refusal(const Json& message);
  void hang_up(const std::shared_ptr<Link>& link);

  Surroundings around_;
  Simulator& simulator_;
  Tenant& tenant_;
  const Troubles& troubles_;
  Member member_;
  HungrySecrets secrets_{simulator_, troubles_, around_.secrets};
  DeadlockingTables tables_{simulator_, troubles_, around_.store};
  std::map<core::ConnectionId, std::shared_ptr<Link>> links_;
  std::map<core::Lane, Instant> lane_busy_until_;
  std::optional<Instant> alarm_;
  std::optional<Instant> stopping_since_;
  std::optional<Ending> taking_answer_;
  std::vector<Simulator::Action> frozen_inputs_;
  Instant last_ran_;
  Duration time_frozen_{};
  std::shared_ptr<const Sent> last_sent_;
  std::unique_ptr<core::Server> server_;
  std::optional<core::TaskScope> orders_;
};

}  // namespace weiqian::simulation
