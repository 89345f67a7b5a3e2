#include "tests/simulation/world.hpp"

namespace weiqian::simulation {

void World::stir() {
  if (phase != Phase::storm) return;
  simulator.after(simulator.luck.up_to(6s), [this] { stir(); });
  if (simulator.luck.one_in(6)) return operate();
  // A few outlast the idle timeout, and many the lease.
  const Duration longest = simulator.luck.one_in(12) ? 2 * settings.idle_timeout : simulator.luck.one_in(2) ? 15s : 1s;
  if (simulator.luck.one_in(4)) half_break(simulator.luck.up_to(15s));
  if (simulator.luck.one_in(10)) hang(simulator.luck.up_to(10s));
  if (simulator.luck.one_in(8)) deny_tokens(simulator.luck.up_to(5s));
  if (simulator.luck.one_in(4)) deadlock(simulator.luck.up_to(10s));
  trouble(simulator.luck.pick(nodes_), simulator.luck.up_to(longest));
}

void World::trouble(Node& node, Duration length) {
  Troubles& troubles = node.troubles;
  const auto extend = [&](Instant& until) { until = std::max(until, simulator.now() + length); };
  const auto note = [&](const char* what) { simulator.note(what, node.url + " " + std::to_string(length.count())); };
  switch (simulator.luck.below(8)) {
    case 0: note("crashes"); return node.kill();  // With its machine, so the database sees no end.
    case 1:
      note("crashes");
      store_->end_sessions(node.process->member());
      return node.kill();
    case 2:
      note("stops");
      if (simulator.luck.one_in(4)) cut_off(node, simulator.now() + length);
      return node.process->stop();
    case 3: note("freezes"); return extend(troubles.frozen_until);
    case 4:
      note("spells of slow storage");
      length = std::min<Duration>(length, 10s);
      return extend(troubles.slow_until);
    case 5:
      note("spells of failing writes");
      return nodes_.size() > 1 ? cut_off(node, simulator.now() + length) : extend(troubles.disk_fails_until);
    case 6:
      note("nodes cut off from the database");
      store_->end_sessions(node.process->member());  // As when its pooler dies. In case 5 the link only falls silent.
      return cut_off(node, simulator.now() + length);
    default: take_database_away(length);
  }
}

void World::take_database_away(Duration length) {
  simulator.note("database outages", std::to_string(length.count()));
  for (Node& node : nodes_) cut_off(node, simulator.now() + length);
  elsewhere_.database_away_until = std::max(elsewhere_.database_away_until, simulator.now() + length);
  simulator.after(length, [this] { store_->database_restarted(); });
}

/// The database goes on answering, for a while at least.
void World::half_break(Duration length) {
  if (simulator.luck.one_in(2)) {
    if (store_->refuses_results()) return;
    simulator.note("spells of refused results");
    store_->refuse_results();
    return simulator.after(length, [this] {
      for (const core::control::Delivered& news : store_->accept_results()) tell_all(news);
    });
  }
  // Until the nodes notice, commits are made and not answered. Then nothing is written, as on a server that is
  // read-only, until the standby is back or has been promoted.
  simulator.note("standbys lost or promoted");
  const Instant noticed = simulator.now() + simulator.luck.up_to(2s);
  for (Node& node : nodes_) node.troubles.unanswered_until = std::max(node.troubles.unanswered_until, noticed);
  simulator.at(noticed, [this, until = noticed + length] {
    for (Node& node : nodes_) cut_off(node, until);
    elsewhere_.database_away_until = std::max(elsewhere_.database_away_until, until);
  });
}

void World::deny_tokens(Duration length) {
  simulator.note("spells of a missing privilege", std::to_string(length.count()));
  store_->denies_tokens_until = std::max(store_->denies_tokens_until, simulator.now() + length);
}

void World::deadlock(Duration length) {
  simulator.note("spells of deadlocks", std::to_string(length.count()));
  for (Node& node : nodes_) {
    node.troubles.deadlocks_until = std::max(node.troubles.deadlocks_until, simulator.now() + length);
  }
}

void World::run_short_of_memory(Duration length) {
  for (Node& node : nodes_) node.troubles.short_of_memory_until = simulator.now() + length;
}

/// As behind a pooler, which accepts connections for a database that is frozen. Jobs wait until it thaws or their time
/// is up, and after that they fail at once.
void World::hang(Duration length) {
  constexpr Duration database_timeout = 2s;
  simulator.note("spells of a hanging database", std::to_string(length.count()));
  elsewhere_.hangs_until = std::max(elsewhere_.hangs_until, simulator.now() + length);  // A start waits longer.
  for (Node& node : nodes_) {
    node.troubles.hangs_until =
        std::max(node.troubles.hangs_until, simulator.now() + std::min(length, database_timeout));
    if (length > database_timeout) cut_off(node, simulator.now() + length);
  }
}

void World::cut_off(Node& node, Instant until) {
  Troubles& troubles = node.troubles;
  troubles.database_away_until = std::max(troubles.database_away_until, until);
  // A single server's journal is on its own disk.
  if (is_cluster()) troubles.disk_fails_until = std::max(troubles.disk_fails_until, until);
}

/// Left to stir(), this would hardly ever come, or would be cut short by a crash.
void World::fail_writes_past_idle_timeout(Node& node) {
  simulator.note("outages past the idle timeout", node.url);
  Troubles& troubles = node.troubles;
  const Instant until = simulator.now() + settings.idle_timeout + simulator.luck.up_to(10s);
  troubles.disk_fails_until = std::max(troubles.disk_fails_until, until);
  if (is_cluster()) cut_off(node, until);
}

/// Left to stir(), the other nodes would seldom have been steady for long enough to act on this.
void World::end_sessions_of_living_node(Node& node) {
  simulator.note("sessions ended under a living node", node.url);
  store_->end_sessions(node.process->member());
  cut_off(node, simulator.now() + simulator.luck.up_to(MemoryCluster::lease));
  simulator.pass(node.troubles.over_at() - simulator.now());
}

/// Rounds are short, so left to stir() few crashes would come between a draw and its last result.
void World::tournament_changed(const core::TournamentId& id) {
  tournament_ledger.stored(id);
  const bool playing = store_->tournaments.at(id).heading.status == core::TournamentStatus::playing;
  if (phase != Phase::storm || !playing || !simulator.luck.one_in(4)) return;
  simulator.after(simulator.luck.up_to(simulator.luck.one_in(2) ? 10ms : 1s), [this] {
    if (phase != Phase::storm) return;
    simulator.note("crashes just after a change of a tournament");
    any_process().crash();
  });
}

void World::operate() {
  if (store_->live.empty() || store_->players.empty()) return;
  simulator.note("operator's commands");
  core::Profile& player = store_->players.at(simulator.luck.pick_from(store_->players).first);
  switch (simulator.luck.below(3)) {
    case 0: return tell_all(core::control::EndTable{simulator.luck.pick_from(store_->live).first});
    case 1: return tell_all(core::control::Renamed{player.id, player.name = "Renamed"});
    default: ban(player);
  }
}

void World::ban(core::Profile& player) {
  player.banned = true;
  ledger.banned(player.id);
  tell_all(core::control::Removed{player.id});
}

void World::meddle() {
  if (phase != Phase::storm) return;
  simulator.after(simulator.luck.up_to(15s), [this] { meddle(); });
  const std::shared_ptr<Process> process = simulator.luck.pick(nodes_).process;
  switch (simulator.luck.below(4)) {
    case 0:
      simulator.note("clocks set wrong and corrected");
      process->set_clock(clock_error);
      return simulator.after(simulator.luck.up_to(10s), [process] { process->set_clock(0ms); });
    case 1: {
      simulator.note("reloads");
      core::Settings next = settings;
      next.bot_delay = simulator.luck.up_to(60ms);
      next.max_spectators = simulator.luck.below(3);
      next.rate_limits = simulator.luck.one_in(2);
      return process->reload(next);
    }
    case 2:
      if (!store_->live.empty()) store_->damaged.insert(simulator.luck.pick_from(store_->live).first);
      return process->crash();
    default:
      process->crash();
      if (!store_->players.empty()) ban(store_->players.at(simulator.luck.pick_from(store_->players).first));
  }
}

}  // namespace weiqian::simulation
