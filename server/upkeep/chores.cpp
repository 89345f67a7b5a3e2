#include "server/upkeep/chores.hpp"

#include <fmt/core.h>

#include "server/store/admin/backups.hpp"
#include "server/store/admin/pruning.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/upkeep/backup_status.hpp"
#include "server/store/repositories/upkeep/schedule.hpp"
#include "server/store/wall_clock.hpp"
#include "server/upkeep/health/warnings.hpp"

namespace weiqian::upkeep {
namespace {

store::ScheduledTask backup_task(const Options& options) { return {"backup", options.backup_interval}; }
store::ScheduledTask pruning_task() { return {"pruning", std::chrono::days(1)}; }

}  // namespace

void Chores::ask_for_backup(const core::Actor& actor) {
  backup_.start([this, actor](const std::stop_token& stop) { back_up(actor, std::nullopt, stop); });
}

core::BackupStatus Chores::backup_status() const {
  const std::lock_guard lock(mutex_);
  return {status_.last_good, unstored_failure_ ? unstored_failure_ : status_.last_failure};
}

core::BackupStatus Chores::read_backup_status(store::Database& database) {
  const core::BackupStatus stored = store::read_backup_status(database);
  const std::lock_guard lock(mutex_);
  status_ = stored;
  if (unstored_failure_ && stored.last_good && stored.last_good->taken_at > unstored_failure_->at) {
    unstored_failure_.reset();
  }
  return {stored.last_good, unstored_failure_ ? unstored_failure_ : stored.last_failure};
}

void Chores::follow_schedule(store::Database& database) {
  if (std::unique_lock lock(mutex_); unstored_failure_) {
    const core::BackupFailure failure = *unstored_failure_;
    lock.unlock();
    store::Transaction transaction(database);
    store::record_backup_failure(database, failure);
    transaction.commit();
    lock.lock();
    status_.last_failure = std::exchange(unstored_failure_, std::nullopt);
  }
  if (backup_.running()) return;  // Pruning waits too, so that what it deletes is in that backup.
  const Options options = options_.get();
  const core::Instant now = store::wall_clock();
  if (options.backup_interval > Duration::zero() && backup_task(options).claim(database, now)) {
    backup_.start([this, now](const std::stop_token& stop) { back_up({}, now, stop); });
  } else if ((options.prune_replays || options.prune_guests || options.prune_audit) && !pruning_.running() &&
             pruning_task().claim(database, now)) {
    pruning_.start([this, now](const std::stop_token& stop) { prune(now, stop); });
  }
}

void Chores::back_up(const core::Actor& actor, std::optional<core::Instant> claimed_at, const std::stop_token& stop) {
  const Options options = options_.get();
  store::Admin admin(storage_, store::Admin::Host::command, actor);
  try {
    const std::filesystem::path& folder = options.backup_directory;
    if (folder.empty()) throw std::runtime_error("there is no folder for backups; give the server --backup-dir");
    const core::Backup backup = store::back_up_to_folder(admin, folder, options.backup_keep, stop);
    if (claimed_at) backup_task(options).finish(admin.main(), *claimed_at);
    store::note_backup(admin, backup);
    log(store::Level::info,
        fmt::format("backed up to {} ({})", (folder / backup.name).string(), rounded_size(backup.bytes)));
    const std::lock_guard lock(mutex_);
    unstored_failure_.reset();
  } catch (const std::exception& error) {
    if (stop.stop_requested()) return;
    const core::BackupFailure failure = store::backup_failure(error);
    log(store::Level::error, "the backup failed: " + failure.detail);
    try {
      store::note_backup_failure(admin, failure);
    } catch (const core::StoreError&) {
      const std::lock_guard lock(mutex_);
      unstored_failure_ = failure;
    }
  }
}

void Chores::prune(core::Instant claimed_at, const std::stop_token& stop) const try {
  const Options options = options_.get();
  store::Admin admin(storage_);
  std::int64_t replays = 0;
  std::int64_t guests = 0;
  if (options.prune_replays) replays = store::prune_replays(admin, claimed_at - *options.prune_replays, stop);
  if (options.prune_guests && !stop.stop_requested()) {
    guests = store::prune_guests(admin, claimed_at - *options.prune_guests, stop);
  }
  const std::int64_t entries =
      options.prune_audit ? store::prune_audit(admin, claimed_at - *options.prune_audit, stop) : 0;
  if (!stop.stop_requested()) pruning_task().finish(admin.main(), claimed_at);
  log(store::Level::info, fmt::format("pruned {} replays, {} guests and {} audit entries", replays, guests, entries));
} catch (const std::exception& error) {
  log(store::Level::error, fmt::format("pruning failed, and is tried again in an hour: {}", error.what()));
}

}  // namespace weiqian::upkeep
