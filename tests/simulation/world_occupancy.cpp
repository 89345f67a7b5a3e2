#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

/// As a supervisor would: at once or a while after the process has ended.
void World::keep_running(Node& node) {
  if (!node.held_down && node.tenant->ended_at() && !node.process->running()) add_tenant(node).start();
  if (phase <= Phase::calm)
    simulator.after(simulator.luck.up_to(simulator.luck.one_in(8) ? 12s : 1s), [this, &node] { keep_running(node); });
}

Tenant& World::add_tenant(Node& node) {
  node.troubles.frozen_until = std::min(node.troubles.frozen_until, simulator.now());
  simulator.note("starts", node.url);
  if (simulator.now() < node.troubles.hangs_until) simulator.note("starts while the database hangs");
  const int id = ++processes_;
  const auto begin_play = [this, &node, id] {
    core::Settings own = settings;
    own.public_url = node.url;
    const Process::Surroundings around{simulator, *store_, ledger, secrets_, registry_, occupancy_};
    node.process = std::make_shared<Process>(around, *node.tenant, id, own);
    node.process->start();
  };
  const Tenant::Identity identity = is_cluster() ? Tenant::Identity{Tenant::Kind::node, std::to_string(id), node.url}
                                                 : Tenant::Identity{Tenant::Kind::single_server, "home", "/srv/home"};
  node.tenant = &tenants_.emplace_back(simulator, occupancy_, occupancy_ledger_, node.troubles, identity,
                                       Tenant::Hooks{begin_play, [&node] { node.process->stop(); }});
  return *node.tenant;
}

void World::check_lease_may_be_renewed() {
  if (!occupancy_.is_claimed()) return;
  for (const Node& node : nodes_) {
    if (&node.process->member() != store_->caller) continue;
    simulator.note("nodes that found themselves replaced", node.url);
    node.tenant->kill();
    node.process->stop();
  }
  throw core::StoreError("a single server has taken the database");
}

void World::intrude() {
  if (phase != Phase::storm) return;
  simulator.after(simulator.luck.up_to(15s), [this] { intrude(); });
  if (simulator.luck.one_in(3)) take_database_away(simulator.luck.up_to(10s));
  add_intruder();
}

/// Left to stir(), the servers would hardly ever be silent for long enough to be replaced.
void World::abandon_database() {
  const Duration length = 5s + simulator.luck.up_to(5s);
  const std::size_t choice = simulator.luck.below(4);
  for (Node& node : nodes_) {
    if (choice == 0) {
      ++node.held_down;
      node.kill();
      simulator.after(length, [&node] { --node.held_down; });
    } else if (choice == 1) {
      cut_off(node, simulator.now() + length);
    } else {
      node.troubles.frozen_until = std::max(node.troubles.frozen_until, simulator.now() + length);
    }
  }
  add_intruder();
  add_intruder();
}

/// It has no core and no players. If it is let in, it stays for a while.
void World::add_intruder() {
  const bool is_node = !is_cluster() && simulator.luck.one_in(2);
  const std::string id = "intruder" + std::to_string(tenants_.size());
  const Tenant::Identity identity{is_node ? Tenant::Kind::node : Tenant::Kind::single_server, id,
                                  (is_node ? "ws://" : "/srv/") + id + "/", true};
  const auto stay = [this, index = tenants_.size()] {
    simulator.note("intruders let in");
    Tenant& intruder = tenants_.at(index);
    simulator.after(simulator.luck.up_to(12s),
                    [this, &intruder] { simulator.luck.one_in(2) ? intruder.stop() : intruder.kill(); });
  };
  simulator.note("intruders", identity.place);
  tenants_.emplace_back(simulator, occupancy_, occupancy_ledger_, elsewhere_, identity, Tenant::Hooks{stay}).start();
}

bool World::is_occupancy_settled() const {
  return std::ranges::all_of(tenants_,
                             [](const Tenant& tenant) {
                               return tenant.ended_at() || (!tenant.identity().intruder && !tenant.is_applying());
                             }) &&
         std::ranges::none_of(nodes_, [](const Node& node) { return node.tenant->ended_at().has_value(); });
}

}  // namespace weiqian::simulation
