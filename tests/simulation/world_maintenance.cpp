#include "tests/simulation/storage/upkeep.hpp"
#include "tests/simulation/visitors/password_reset.hpp"
#include "tests/simulation/visitors/visitor.hpp"

namespace weiqian::simulation {

/// The backup comes last, since a restore would rightly bring back an old password, or a guest who was pruned.
void World::plan_maintenance() {
  const auto some_time = [this] { return simulator.luck.up_to(10s); };
  for (const char* username : {"alice", "bernard"}) {
    const auto& reset = resets_.emplace_back(std::make_shared<PasswordReset>(*this, username));
    simulator.after(some_time(), [reset] { reset->begin(); });
  }
  simulator.after(some_time(), [this] { call_roll(); });
  simulator.after(13s + some_time() / 4, [this] { back_up(); });
}

bool World::has_backup() const { return upkeep_->has_backup(); }

bool World::reset_password(const core::PlayerId& player, const std::string& password) {
  if (has_backup()) return false;
  simulator.note("passwords reset", player);
  store_->reset_password(player, secrets_.hash_password(password));
  tell_all(core::control::SignedOut{player});
  return true;
}

/// The others have seats or totals, which protect them anyway. So guests come who have neither, and some of them are
/// out just while the roll is called.
void World::call_roll() {
  add_visitor().idle_until(simulator.now() + 4s);
  for (Visitor* absent : {&add_visitor(), &add_visitor()}) {
    absent->idle_until(simulator.now() + 3s);
    simulator.after(1s, [absent] { absent->step_out(500ms); });
  }
  simulator.after(1200ms, [this] {
    std::vector<int> asked;
    std::vector<std::shared_ptr<Link>> connected;
    for (const Node& node : nodes_) {
      if (!node.process->running()) continue;
      asked.push_back(node.process->member().id);
      for (const auto& [id, link] : node.process->links()) {
        if (!link->player.empty()) connected.push_back(link);
      }
    }
    const Instant called_at = simulator.now();
    tell_all(core::control::RollCall{called_at});
    simulator.after(1500ms, [this, called_at, asked, connected] { prune_guests(called_at, asked, connected); });
  });
}

void World::prune_guests(Instant called_at, const std::vector<int>& asked,
                         const std::vector<std::shared_ptr<Link>>& connected) {
  if (!std::ranges::all_of(asked, [&](int process) { return upkeep_->has_answered(process, called_at); })) return;
  const std::vector<core::PlayerId> gone = upkeep_->prune_guests(called_at);
  for (const std::shared_ptr<Link>& link : connected) {
    if (!link->process->links().contains(link->id)) continue;
    require(std::ranges::count(gone, link->player) == 0, "a prune spares a guest who is connected", link->player);
    simulator.note("connected guests spared by a prune" + setting());
  }
  for (const core::PlayerId& player : gone) {
    simulator.note("guests pruned" + setting(), player);
    ledger.excuse(player, Instant::max());
  }
  // The second call signs out whoever came in between, unless the command is interrupted first.
  if (simulator.luck.one_in(3)) tell_all(core::control::RollCall{simulator.now()});
}

void World::back_up() {
  if (phase != Phase::storm) return;
  const bool has_round = std::ranges::any_of(store_->tournaments, [](const auto& tournament) {
    return tournament.second.heading.status == core::TournamentStatus::playing;
  });
  if (store_->refuses_results() || !(has_round || ledger.has_ranked_game()))
    return simulator.after(200ms, [this] { back_up(); });
  simulator.note("backups");
  upkeep_->back_up();
  ledger.back_up();
  simulator.after(simulator.luck.up_to(4s), [this] { restore(); });
}

void World::restore() {
  if (phase != Phase::storm) return;
  if (store_->refuses_results()) return simulator.after(200ms, [this] { restore(); });
  for (Node& node : nodes_) {
    ++node.held_down;
    node.kill();
  }
  simulator.after(200ms, [this] {  // By when their last words have arrived.
    for (Node& node : nodes_) --node.held_down;
    if (store_->refuses_results()) return;
    simulator.note("restores" + setting());
    upkeep_->restore();
    ledger.restore();
    tournament_ledger.restored();
    for (const auto& visitor : visitors_) visitor->forget_tables();
  });
}

}  // namespace weiqian::simulation
