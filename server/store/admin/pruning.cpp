#include "server/store/admin/pruning.hpp"

#include "protocol/json/object_text.hpp"
#include "server/store/admin/tables.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/roll_call.hpp"
#include "server/store/repositories/pruning.hpp"
#include "server/store/repositories/results/outbox.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

constexpr Duration roll_call_patience = std::chrono::seconds(10);

bool all_servers_answer(Admin& admin, core::Instant at) {
  return call_roll(admin.main(), admin.running_servers(), at, roll_call_patience);
}

/// Has whoever is connected marked as seen at `now`, and returns those who have a seat or a result on its way.
std::vector<core::PlayerId> players_to_spare(Admin& admin, core::Instant now) {
  if (!all_servers_answer(admin, now)) {
    throw core::StoreError(
        "a running server has not said which guests are connected to it, so none was pruned; "
        "try again once every server is well and runs this release");
  }
  // In the order in which a game moves, so that it cannot slip between two looks.
  std::vector<core::PlayerId> spared;
  const auto spare = [&](const std::vector<core::PlayerId>& ids) {
    spared.insert(spared.end(), ids.begin(), ids.end());
  };
  for (const LiveTable& table : live_tables(admin)) spare(table.seated);
  if (admin.has_spool()) spare(players_in_outbox(admin.spool()));
  spare(players_in_outbox(admin.main()));
  return spared;
}

/// The schedule has no actor, and its pruning is in the server's log.
std::int64_t audit_pruning(Admin& admin, std::string_view what, std::int64_t count) {
  if (count > 0 && !admin.actor().name.empty()) {
    admin.audit({.name = "pruned", .details = ObjectText().add(what, count).take()});
  }
  return count;
}

}  // namespace

std::int64_t prune_replays(Admin& admin, core::Instant ended_before, const std::stop_token& stop) {
  return audit_pruning(admin, "replays", prune_old_replays(admin.main(), ended_before, stop));
}

std::int64_t prune_guests(Admin& admin, core::Instant seen_before, const std::stop_token& stop) {
  const core::Instant now = std::max(wall_clock(), seen_before);
  const std::int64_t pruned = prune_unused_guests(admin.main(), seen_before, players_to_spare(admin, now), stop);
  // One who signed in meanwhile is told. A server that misses this still says `recorded` for nothing that it drops.
  if (pruned > 0 && !stop.stop_requested()) all_servers_answer(admin, now + Duration(1));
  return audit_pruning(admin, "guests", pruned);
}

std::int64_t prune_audit(Admin& admin, core::Instant before, const std::stop_token& stop) {
  return audit_pruning(admin, "audit_entries", prune_old_audit_entries(admin.main(), before, stop));
}

std::int64_t prunable_audit(Admin& admin, core::Instant before) {
  return count_old_audit_entries(admin.main(), before);
}

std::int64_t prunable_replays(Admin& admin, core::Instant ended_before) {
  return count_old_replays(admin.main(), ended_before);
}

std::int64_t prunable_guests(Admin& admin, core::Instant seen_before) {
  return count_unused_guests(admin.main(), seen_before, players_to_spare(admin, std::max(wall_clock(), seen_before)));
}

}  // namespace weiqian::store
