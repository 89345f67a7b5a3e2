#pragma once

#include "server/core/storage/audit.hpp"
#include "server/core/storage/records/backups.hpp"
#include "server/store/sql/database.hpp"
#include "server/upkeep/background_job.hpp"
#include "server/upkeep/shared_options.hpp"

namespace weiqian::upkeep {

/// The backups and the pruning that a server does by itself. Each has a thread and connections of its own while it
/// runs.
class Chores {
 public:
  Chores(const SharedOptions& options, store::Options storage) : options_(options), storage_(std::move(storage)) {}

  /// These three are quick, and safe from any thread. A backup that is asked for while one runs is not taken.
  void ask_for_backup(const core::Actor& actor);
  bool backing_up() const { return backup_.running(); }
  /// As last read.
  core::BackupStatus backup_status() const;

  /// Safe from any thread.
  core::BackupStatus read_backup_status(store::Database& database);
  /// Begins whatever is due and falls to this node.
  void follow_schedule(store::Database& database);

 private:
  void back_up(const core::Actor& actor, std::optional<core::Instant> claimed_at, const std::stop_token& stop);
  void prune(core::Instant claimed_at, const std::stop_token& stop) const;
  void log(store::Level level, const std::string& message) const { storage_.log({.level = level, .message = message}); }

  const SharedOptions& options_;
  store::Options storage_;

  mutable std::mutex mutex_;  // Guards the next two.
  core::BackupStatus status_;
  /// What fails a backup, such as a full disk, may also keep the failure from being stored.
  std::optional<core::BackupFailure> unstored_failure_;

  BackgroundJob backup_;
  BackgroundJob pruning_;
};

}  // namespace weiqian::upkeep
