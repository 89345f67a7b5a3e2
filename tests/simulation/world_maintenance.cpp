#include "tests/simulation/storage/mirrored_store.hpp"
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
  if (mirror_ == nullptr) return;
  simulator.after(some_time(), [this] { call_roll(); });
  simulator.after(13s + some_time() / 4, [this] { back_up(); });
}

bool World::reset_password(const core::PlayerId& player, const std::string& password) {
  if (mirror_ != nullptr && mirror_->has_backup()) return false;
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
    std::vector<std::shared_ptr<Link>> connected;
    for (const auto& [id, link] : nodes_.front().process->links()) {
      if (!link->player.empty()) connected.push_back(link);
    }
    const Instant called_at = simulator.now();
    tell_all(core::control::RollCall{called_at});
    simulator.after(1500ms, [this, called_at, connected] { prune_guests(called_at, connected); });
  });
}

void World::prune_guests(Instant called_at, const std::vector<std::shared_ptr<Link>>& connected) {
  if (!mirror_->has_answered(called_at)) return;
  const std::vector<core::PlayerId> gone = mirror_->prune_guests(called_at);
  for (const std::shared_ptr<Link>& link : connected) {
    if (!link->process->links().contains(link->id)) continue;
    require(std::ranges::count(gone, link->player) == 0, "a prune spares a guest who is connected", link->player);
    simulator.note("connected guests spared by a prune");
  }
  for (const core::PlayerId& player : gone) {
    simulator.note("guests pruned", player);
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
  mirror_->back_up();
  ledger.back_up();
  simulator.after(simulator.luck.up_to(4s), [this] { restore(); });
}

void World::restore() {
  if (phase != Phase::storm) return;
  if (store_->refuses_results()) return simulator.after(200ms, [this] { restore(); });
  nodes_.front().held_down = true;
  nodes_.front().process->crash();
  simulator.after(200ms, [this] {  // By when its last words have arrived.
    nodes_.front().held_down = false;
    if (store_->refuses_results()) return;
    simulator.note("restores");
    mirror_->restore();
    ledger.restore();
    tournament_ledger.restored();
    for (const auto& visitor : visitors_) visitor->forget_tables();
  });
}

}  // namespace weiqian::simulation
