#include "server/store/repositories/pruning.hpp"

#include <functional>
#include <set>
#include <thread>

#include "server/store/repositories/players/erasure.hpp"
#include "server/store/sql/pacing.hpp"

namespace weiqian::store {
namespace {

constexpr int rows_per_pruning = 100;

/// Of `players p`, with the time as $1.
const std::string unused_guest =
    "username IS NULL AND external_id IS NULL AND tournament IS NULL AND banned = 0 AND seen_at < $1 "
    "AND NOT EXISTS (SELECT 1 FROM totals WHERE player = p.id) "
    "AND NOT EXISTS (SELECT 1 FROM results WHERE player = p.id AND ended_at >= $1)";

/// A restore reads which keys were revoked, so as not to bring them back.
const std::string old_audit_entry = "at < $1 AND action <> 'key_revoked'";

/// Repeats `slice`, with rests, until it returns false.
void in_slices(Database& database, const std::stop_token& stop, const std::function<bool()>& slice) {
  while (!stop.stop_requested()) {
    const auto began = std::chrono::steady_clock::now();
    if (!slice()) return;
    std::this_thread::sleep_for(finish_slice(database, began));
  }
}

}  // namespace

std::int64_t prune_old_replays(Database& database, core::Instant ended_before, const std::stop_token& stop) {
  std::int64_t pruned = 0;
  in_slices(database, stop, [&] {
    const Rows gone = change(database,
                             "DELETE FROM replays WHERE id IN "
                             "(SELECT id FROM replays WHERE ended_at < $1 ORDER BY ended_at LIMIT $2) RETURNING 1",
                             {ended_before, rows_per_pruning});
    pruned += std::ssize(gone);
    return !gone.empty();
  });
  return pruned;
}

std::int64_t prune_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated, const std::stop_token& stop) {
  const std::set<core::PlayerId> spared(seated.begin(), seated.end());
  std::int64_t pruned = 0;
  core::PlayerId after;
  in_slices(database, stop, [&] {
    // The search may be long, so it holds no lock, and those that it finds are checked again.
    auto found =
        database.query<Text>("SELECT id FROM players p WHERE id > $2 AND " + unused_guest + " ORDER BY id LIMIT $3",
                             {seen_before, after, rows_per_pruning});
    if (found.empty()) return false;
    after = found.back();
    std::erase_if(found, [&](const core::PlayerId& id) { return spared.contains(id); });
    Transaction transaction(database);
    const Batch guests("id text", database.run(batch_of_ids(found),
                                               "SELECT p.id FROM batch JOIN players p ON p.id = batch.id WHERE " +
                                                   unused_guest + database.locking_rows("p.id"),
                                               {seen_before}));
    erase_players(database, guests);
    transaction.commit();
    pruned += std::ssize(guests.rows());
    return true;
  });
  in_slices(database, stop, [&] { return continue_erasing(database); });
  return pruned;
}

std::int64_t prune_old_audit_entries(Database& database, core::Instant before, const std::stop_token& stop) {
  std::int64_t pruned = 0;
  std::int64_t after = 0;
  in_slices(database, stop, [&] {
    // The last search reads the rest of the log, so none holds a lock.
    const auto found = database.query<std::int64_t>(
        "SELECT id FROM audit_log WHERE id > $2 AND " + old_audit_entry + " ORDER BY id LIMIT $3",
        {before, after, rows_per_pruning});
    if (found.empty()) return false;
    after = found.back();
    pruned += std::ssize(
        change(database, "DELETE FROM audit_log WHERE id BETWEEN $2 AND $3 AND " + old_audit_entry + " RETURNING 1",
               {before, found.front(), found.back()}));
    return true;
  });
  return pruned;
}

std::int64_t count_old_audit_entries(Database& database, core::Instant before) {
  return database.query<std::int64_t>("SELECT count(*) FROM audit_log WHERE " + old_audit_entry, {before}).at(0);
}

std::int64_t count_old_replays(Database& database, core::Instant ended_before) {
  return database.query<std::int64_t>("SELECT count(*) FROM replays WHERE ended_at < $1", {ended_before}).at(0);
}

std::int64_t count_unused_guests(Database& database, core::Instant seen_before,
                                 const std::vector<core::PlayerId>& seated) {
  const Rows spared =
      database.run(batch_of_ids(std::set(seated.begin(), seated.end())),
                   "SELECT 1 FROM batch JOIN players p ON p.id = batch.id WHERE " + unused_guest, {seen_before});
  return database.query<std::int64_t>("SELECT count(*) FROM players p WHERE " + unused_guest, {seen_before}).at(0) -
         std::ssize(spared);
}

}  // namespace weiqian::store
