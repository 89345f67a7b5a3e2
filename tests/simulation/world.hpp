#pragma once

#include <deque>

#include "tests/simulation/audit/occupancy_ledger.hpp"
#include "tests/simulation/audit/tournament_ledger.hpp"
#include "tests/simulation/process.hpp"

namespace weiqian::simulation {

class Organiser;
class PasswordReset;
class Upkeep;
class Visitor;

/// One run, all of which follows from its seed: a storm of faults, a calm in which play goes on, and the audit.
///
/// world.cpp has the course of a run; world_faults.cpp what goes wrong; world_maintenance.cpp prunes and restores;
/// world_occupancy.cpp starts servers, both those that belong and intruders.
class World {
 public:
  static constexpr Duration storm_length = 30s;

  enum class Phase : std::uint8_t { storm, calm, closing, closed };

  /// A brisk world has many more games to each fault, nearly all of them of tiny.toml.
  World(Simulator& run, const games::Registry& registry, bool is_brisk);
  ~World();

  /// Throws std::logic_error at the first broken promise.
  void run();

  /// Connects to the node at that URL, or else as a balancer would.
  std::shared_ptr<Link> connect(const std::string& url);
  Process& any_process() { return *simulator.luck.pick(nodes_).process; }
  bool is_cluster() const { return nodes_.size() > 1; }
  /// Returns whether it did.
  bool reset_password(const core::PlayerId& player, const std::string& password);
  bool has_backup() const;
  void run_short_of_memory(Duration length);

  Simulator& simulator;
  const bool brisk;
  const Duration thinking_time;
  core::Settings settings;
  Phase phase = Phase::storm;
  /// What visitors have told one another.
  std::vector<std::string> codes;
  std::vector<core::TableId> tables;
  std::string tournament_code;  // The organiser's latest.

 private:
  struct Node {
    std::string url;
    Troubles troubles;
    Tenant* tenant = nullptr;  // The latest. It has no process until it may play.
    std::shared_ptr<Process> process;
    int held_down = 0;  // For so many reasons.

    void kill() const {
      tenant->kill();
      process->crash();
    }
  };

  std::unique_ptr<SingleStore> make_store();
  void keep_running(Node& node);
  Tenant& add_tenant(Node& node);
  void check_lease_may_be_renewed();
  void intrude();
  void abandon_database();
  void add_intruder();
  bool is_occupancy_settled() const;
  void stir();
  void trouble(Node& node, Duration length);
  void fail_writes_past_idle_timeout(Node& node);
  /// Returns when the node can reach the database again.
  void end_sessions_of_living_node(Node& node);
  void half_break(Duration length);
  void deny_tokens(Duration length);
  void deadlock(Duration length);
  void hang(Duration length);
  void take_database_away(Duration length);
  void cut_off(Node& node, Instant until);
  void tournament_changed(const core::TournamentId& id);
  void operate();
  void ban(core::Profile& player);
  /// The faults that neither storage nor the network causes.
  void meddle();
  /// For the count of something that a single server and a cluster must both reach.
  std::string setting() const { return is_cluster() ? ", in a cluster" : ", on a single server"; }
  void plan_maintenance();
  void call_roll();
  void prune_guests(Instant called_at, const std::vector<int>& asked,
                    const std::vector<std::shared_ptr<Link>>& connected);
  void back_up();
  void restore();
  Visitor& add_visitor();
  void tell_all(const core::ControlEvent& bulletin, const Member* except = nullptr);
  void pass_until(const char* promise, const std::function<bool()>& done);

  const games::Registry& registry_;
  const Duration latency_;
  test::SeededSecrets secrets_;
  std::vector<Node> nodes_;
  Upkeep* upkeep_ = nullptr;  // The store. A brisk single server has none.
  std::unique_ptr<SingleStore> store_;
  Occupancy occupancy_{simulator, *store_};
  OccupancyLedger occupancy_ledger_{simulator};
  std::deque<Tenant> tenants_;
  Troubles elsewhere_;  // On the intruders' machines.
  std::vector<std::unique_ptr<Visitor>> visitors_;
  std::vector<std::shared_ptr<PasswordReset>> resets_;
  std::unique_ptr<Organiser> organiser_;
  core::ConnectionId connections_ = 0;
  int processes_ = 0;

 public:
  Ledger ledger;
  TournamentLedger tournament_ledger;
};

}  // namespace weiqian::simulation
