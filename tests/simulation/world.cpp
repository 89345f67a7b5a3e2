#include "tests/simulation/world.hpp"

#include "protocol/json/values.hpp"
#include "tests/simulation/storage/mirrored_store.hpp"
#include "tests/simulation/storage/operated_cluster.hpp"
#include "tests/simulation/visitors/organiser.hpp"
#include "tests/simulation/visitors/password_reset.hpp"
#include "tests/simulation/visitors/visitor.hpp"

namespace weiqian::simulation {
namespace {

constexpr Duration calm_length = 3s;
constexpr Duration finished_table_life = 2min;

}  // namespace

World::World(Simulator& run, const games::Registry& registry, bool is_brisk)
    : simulator(run),
      brisk(is_brisk),
      thinking_time(simulator.luck.up_to(brisk                      ? 30ms
                                         : simulator.luck.one_in(5) ? 60ms
                                                                    : 700ms)),
      settings{.queue_window = 1s + simulator.luck.up_to(2s),
               .ready_timeout = 2s,
               .bot_delay = simulator.luck.up_to(60ms),
               .table_life = 5min,
               .solo_life = 10min,
               .forfeit_cooldown = 20ms,
               .max_spectators = 2,
               .rate_limits = simulator.luck.one_in(2)},
      registry_(registry),
      latency_(simulator.luck.up_to(brisk ? 10ms : 40ms)),
      secrets_(simulator.luck.draw()),
      nodes_(simulator.luck.one_in(2) ? 1 : 2 + simulator.luck.below(2)),
      store_(make_store()),
      ledger(simulator, *store_, registry),
      tournament_ledger(simulator, *store_) {
  const std::size_t flaky_percent = simulator.luck.below(3) * 4;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    if (nodes_.size() > 1) nodes_[index].url = "ws://node" + std::to_string(index);
    nodes_[index].troubles = {.flaky_percent = flaky_percent, .flaky_until = simulator.now() + storm_length};
    add_tenant(nodes_[index]).move_in();
    keep_running(nodes_[index]);
  }
  for (std::size_t count = 5 + simulator.luck.below(8); count > 0; --count) add_visitor();
  if (!brisk && simulator.luck.one_in(2)) organiser_ = std::make_unique<Organiser>(*this, *store_, secrets_, registry);
  simulator.note(nodes_.size() > 1 ? "runs of a cluster" : "runs of a single server");
}

World::~World() {
  for (Node& node : nodes_) node.process->crash();
}

std::unique_ptr<SingleStore> World::make_store() {
  const auto audit_write = [this](const core::TableWrite& write) {
    if (write.header && organiser_) tournament_ledger.table_written(write.id, Json::parse(write.header->text));
    ledger.before_write(write, store_->caller->id);
  };
  SingleStore::Hooks hooks{
      .before_write = audit_write,
      .after_commit = [this](const std::vector<core::TableWrite>& writes) { ledger.after_commit(writes); },
      .tell_others = [this](const core::ControlEvent& bulletin) { tell_all(bulletin, store_->caller); },
      .after_setting_aside = [this](const core::TableId& table) { ledger.set_aside(table); },
      .tell_all = [this](const core::ControlEvent& bulletin) { tell_all(bulletin); },
      .before_tournament_write = [this] { organiser_->race(); },
      .after_tournament_write = [this](const core::TournamentId& id) { tournament_changed(id); },
      .before_renewal = [this] { check_lease_may_be_renewed(); }};
  const auto with_upkeep = [this](auto store) -> std::unique_ptr<SingleStore> {
    upkeep_ = store.get();
    return store;
  };
  if (is_cluster()) return with_upkeep(std::make_unique<OperatedCluster>(simulator, std::move(hooks)));
  if (brisk) return std::make_unique<SingleStore>(simulator, std::move(hooks));
  return with_upkeep(std::make_unique<MirroredStore>(simulator, std::move(hooks)));
}

Visitor& World::add_visitor() { return *visitors_.emplace_back(std::make_unique<Visitor>(*this)); }

void World::run() {
  stir();
  if (!brisk) simulator.after(simulator.luck.up_to(storm_length), [this] { meddle(); });
  if (!brisk) plan_maintenance();
  if (!brisk) simulator.after(simulator.luck.up_to(storm_length), [this] { intrude(); });
  simulator.pass(storm_length);
  if (!brisk && simulator.luck.one_in(2)) fail_writes_past_idle_timeout(simulator.luck.pick(nodes_));
  if (!brisk) abandon_database();
  phase = Phase::calm;
  pass_until("the faults end, and every server is let in again", [this] {
    return !store_->refuses_results() && store_->denies_tokens_until < simulator.now() && is_occupancy_settled() &&
           std::ranges::all_of(nodes_, [this](const Node& node) {
             return node.process->ready() && node.troubles.over_at() < simulator.now();
           });
  });
  if (!brisk && is_cluster()) {
    simulator.pass(MemoryCluster::lease);
    end_sessions_of_living_node(simulator.luck.pick(nodes_));
  }
  simulator.pass(calm_length);
  for (const auto& reset : resets_) reset->audit();
  pass_until("old tokens are answered", [this] { return std::ranges::all_of(resets_, &PasswordReset::is_over); });

  phase = Phase::closing;
  pass_until("every tournament comes to an end", [this] { return store_->tournaments_under_way().empty(); });
  pass_until("every game comes to an end",
             [this] { return store_->live.empty() && std::ranges::all_of(visitors_, &Visitor::is_at_rest); });
  phase = Phase::closed;
  pass_until("everybody can ask for their totals",
             [this] { return std::ranges::all_of(visitors_, &Visitor::has_gone); });
  simulator.pass(finished_table_life + 1s);
  for (const Node& node : nodes_) {
    const core::Gauges left = node.process->gauges();
    require(left.players + left.tables.size() + left.queued.size() + left.unsaved_tables + left.dormant_tables == 0,
            "a server keeps nothing once everybody has gone", node.url);
  }
  require(store_->holds_no_places(), "a cluster keeps no seat or ticket once everybody has gone");
  ledger.audit_all();
  tournament_ledger.audit_all();
}

void World::pass_until(const char* promise, const std::function<bool()>& done) {
  for (const Instant limit = simulator.now() + 20min; !done(); simulator.pass(500ms))
    require(simulator.now() < limit, promise);
}

std::shared_ptr<Link> World::connect(const std::string& url) {
  const auto named = std::ranges::find(nodes_, url, &Node::url);
  const Node* node = named != nodes_.end() ? &*named : &simulator.luck.pick(nodes_);
  // A balancer favours the nodes that are ready, but its news of them can be old.
  for (int tries = 0; tries < 2 && url.empty() && !node->process->ready(); ++tries) node = &simulator.luck.pick(nodes_);
  auto link = std::make_shared<Link>(Link{++connections_, node->process, latency_});
  node->process->accept(link);
  return link;
}

void World::tell_all(const core::ControlEvent& bulletin, const Member* except) {
  for (const Node& node : nodes_) {
    if (&node.process->member() != except) node.process->announce(bulletin);
  }
}

}  // namespace weiqian::simulation
