#include "server/core/placement/cluster_placement.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weiqian::core {
namespace {

constexpr Duration sync_interval = std::chrono::milliseconds(250);
constexpr Duration least_gap_between_syncs = std::chrono::milliseconds(25);
/// Well within the time that clients wait for an answer.
constexpr Duration longest_wait_for_takeover = std::chrono::seconds(2);
/// So many in one sync mean a takeover, whose tables come a share at a time.
constexpr std::size_t many_tables = 100;

}  // namespace

ClusterPlacement::ClusterPlacement(Context& context, Journal& journal, SessionRegistry& sessions, TableRegistry& tables)
    : Placement(context),
      tables_(tables),
      lease_(context, journal, sessions, tables),
      timer_(context.timeline, [this] { sync(); }) {
  timer_.arm_by(earliest_sync_);
}

Task<> ClusterPlacement::claim(const PlayerId& player, const TableId& table,
                               const std::optional<std::string>& new_code) {
  const auto claim_seat = [=](Stores& stores) { return stores.cluster->claim_seat(player, table, new_code); };
  const Claim claim = co_await context_.ask(Lane::players, claim_seat);
  if (claim == Claim::already_playing) {
    co_await check_no_seat_elsewhere(player);  // Whose refusal names the table.
    throw Refusal(reasons::already_seated, "you already sit at a table");
  }
  if (claim == Claim::code_taken) throw unavailable(reasons::server_busy, "the new table drew a code that is in use");
}

Task<> ClusterPlacement::check_no_seat_elsewhere(const PlayerId& player) {
  const auto find_seat = [player](Stores& stores) { return stores.cluster->find_seat(player); };
  const std::optional<TableLocation> seat = co_await context_.ask(Lane::players, find_seat);
  // Of a table that is here, memory has the later news.
  if (seat && (!is_here(*seat) || tables_.find(seat->table) == nullptr)) throw already_seated_at(seat->table);
}

void ClusterPlacement::release(const PlayerId& player, const TableId& table) {
  const auto release_claim = [=](Stores& stores) {
    stores.cluster->release_claim(player, table);
    return true;
  };
  // If this fails, the claim lapses.
  context_.run(Lane::players, release_claim, [](std::optional<bool> /*released*/) {});
}

Task<std::optional<TableLocation>> ClusterPlacement::claim_rematch(const TableId& finished, const TableId& table) {
  const auto claim = [=](Stores& stores) { return stores.cluster->claim_rematch(finished, table); };
  co_return co_await context_.ask(Lane::players, claim);
}

Task<std::optional<TableLocation>> ClusterPlacement::locate_code(const std::string& code) {
  const auto find_code = [code](Stores& stores) { return stores.cluster->find_code(code); };
  const std::optional<TableLocation> location = co_await context_.ask(Lane::players, find_code);
  if (location && is_here(*location)) throw on_its_way();
  co_return location;
}

Task<FoundTable> ClusterPlacement::locate(const TableId& table) {
  for (bool waited = false;; waited = true) {
    FoundTable found = co_await find_stored(table);
    const auto* location = std::get_if<TableLocation>(&found);
    if (location != nullptr && !waited && overdue_.contains(location->url)) {
      co_await await_takeover(location->url);
      found = co_await find_stored(table);
      location = std::get_if<TableLocation>(&found);
    }
    if (location == nullptr || !is_here(*location) || tables_.find(table) != nullptr) co_return found;
    if (waited) throw on_its_way();
    // The player has got here before the table, which the next sync brings.
    const Future<> next_sync = waiting_.emplace_back();
    sync_soon();
    co_await next_sync;
    if (tables_.find(table) != nullptr) co_return found;
  }
}

/// A client that was sent to a dead node would back off, and so be late for the table when it does move.
Task<> ClusterPlacement::await_takeover(const std::string& url) {
  const Instant deadline = context_.timeline.now() + longest_wait_for_takeover;
  while (overdue_.contains(url) && context_.timeline.now() < deadline) {
    const Future<> next_sync = waiting_.emplace_back();
    co_await next_sync;
  }
}

void ClusterPlacement::sync_within(Duration wait) {
  wanted_by_ = std::min(wanted_by_.value_or(Instant::max()), std::max(earliest_sync_, context_.timeline.now() + wait));
  if (!syncing_) timer_.arm_by(*wanted_by_);
}

void ClusterPlacement::after_arrivals(const std::function<void()>& action) {
  if (syncing_) after_this_sync_.push_back(action);
}

void ClusterPlacement::sync() {
  if (context_.stopping) return;
  syncing_ = true;
  wanted_by_.reset();
  earliest_sync_ = context_.timeline.now() + least_gap_between_syncs;
  SyncRequest request{.load = tables_.in_play()};
  for (SyncParticipant* participant : participants_) participant->fill(request);
  context_.run(
      Lane::cluster, [request = std::move(request)](Stores& stores) { return stores.cluster->sync(request); },
      [this, asked_at = context_.timeline.steady(),
       waiting = std::exchange(waiting_, {})](const std::optional<SyncReply>& reply) {
        if (context_.stopping) return;
        synced(asked_at, reply);
        for (const Future<>& waiter : waiting) waiter.resolve();
      });
}

void ClusterPlacement::synced(Instant asked_at, const std::optional<SyncReply>& reply) {
  overdue_.clear();
  if (reply) {
    overdue_ = reply->overdue;
    lease_.renew(asked_at, *reply);
    adopt(*reply);
  }
  for (const auto& action : std::exchange(after_this_sync_, {})) action();
  for (SyncParticipant* participant : participants_) participant->settle(reply);
  syncing_ = false;
  timer_.arm_in(sync_interval);
  if (reply && wanted_by_) timer_.arm_by(*wanted_by_);
}

void ClusterPlacement::adopt(const SyncReply& reply) {
  std::set<std::pair<TableId, Epoch>> adopted;
  for (const StoredTable& table : reply.assigned) {
    const std::pair key(table.id, table.epoch);
    if (!adopted_.contains(key)) {
      if (!tables_.restore(table)) continue;
      context_.log(LogEntry::Level::info, fmt::format("table assigned here, in epoch {}", table.epoch), table.id);
      // Its last node may be alive, and keeps its players until well after its whole lease.
      Table* const restored = tables_.find(table.id);
      if (restored != nullptr && table.epoch > 1) restored->delay_clock(reply.lease - reply.short_lease);
    }
    adopted.insert(key);
  }
  if (adopted.size() >= many_tables && adopted != adopted_) sync_soon();
  adopted_ = std::move(adopted);
}

void ClusterPlacement::hand_over(const HandedOver& done) {
  context_.run(
      Lane::cluster, [](Stores& stores) { return stores.cluster->hand_over(); },
      [this, done](const std::optional<std::vector<TableLocation>>& locations) {
        if (locations) context_.log(LogEntry::Level::info, fmt::format("tables handed over: {}", locations->size()));
        std::set<ConnectionId> sent_on;
        for (const TableLocation& location : locations.value_or(std::vector<TableLocation>())) {
          Table* table = tables_.find(location.table);
          if (table == nullptr) continue;
          for (const Audience::Viewer& viewer : table->audience().viewers()) {
            table->gate().send(viewer.connection, moved_message({}, location));
            sent_on.insert(viewer.connection);
          }
        }
        done(sent_on);
      });
}

}  // namespace weiqian::core
