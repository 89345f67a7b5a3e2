#include "server/store/repositories/upkeep/backup_status.hpp"

namespace weiqian::store {

core::BackupStatus read_backup_status(Database& database) {
  using Reason = core::BackupFailure::Reason;
  core::BackupStatus status;
  for (const auto& [name, bytes, taken_at] :
       database.query<Text, std::uint64_t, core::Instant>("SELECT name, bytes, taken_at FROM last_backup")) {
    status.last_good = {name, bytes, taken_at};
  }
  for (const auto& [reason, detail, failed_at] :
       database.query<Text, Text, core::Instant>("SELECT reason, detail, failed_at FROM last_backup_failure")) {
    status.last_failure = {from_name<Reason>(reason).value_or(Reason::other), detail, failed_at};
  }
  return status;
}

void record_backup(Database& database, const core::Backup& backup) {
  database.run(
      "INSERT INTO last_backup (only_row, name, bytes, taken_at) VALUES (1, $1, $2, $3) ON CONFLICT (only_row) "
      "DO UPDATE SET name = excluded.name, bytes = excluded.bytes, taken_at = excluded.taken_at",
      {SqlValue::bytes(backup.name), backup.bytes, backup.taken_at});
  database.run("DELETE FROM last_backup_failure");
}

void record_backup_failure(Database& database, const core::BackupFailure& failure) {
  database.run(
      "INSERT INTO last_backup_failure (only_row, reason, detail, failed_at) VALUES (1, $1, $2, $3) ON CONFLICT "
      "(only_row) DO UPDATE SET reason = excluded.reason, detail = excluded.detail, failed_at = excluded.failed_at",
      {Text(name_of(failure.reason)), SqlValue::bytes(failure.detail), failure.at});
}

}  // namespace weiqian::store
