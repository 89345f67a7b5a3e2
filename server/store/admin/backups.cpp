#include "server/store/admin/backups.hpp"

#include "protocol/json/object_text.hpp"
#include "server/store/backups/backup_folder.hpp"
#include "server/store/backups/child_process.hpp"
#include "server/store/backups/postgres_dump.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/upkeep/backup_status.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

std::uint64_t write_backup(Admin& admin, Database& database, const std::filesystem::path& file,
                           const std::stop_token& stop) {
  if (admin.on_postgres()) {
    dump_postgres(admin.primary_host(), file, stop);
  } else {
    copy_sqlite(database, file);
  }
  return std::filesystem::file_size(file);
}

std::uint64_t expected_backup_bytes(Database& database, const std::filesystem::path& folder) {
  if (database.dialect() == Dialect::postgresql) {
    const std::vector<core::Backup> earlier = list_backups(folder);
    return earlier.empty() ? 0 : earlier.front().bytes;
  }
  return database
      .query<std::uint64_t>(
          "SELECT (page_count - freelist_count) * page_size "
          "FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()")
      .at(0);
}

}  // namespace

core::Backup back_up_to_file(Admin& admin, const std::filesystem::path& file) {
  const core::Instant now = wall_clock();
  return {file.filename().string(), write_backup(admin, admin.main(), file, {}), now};
}

core::Backup back_up_to_folder(Admin& admin, const std::filesystem::path& folder, std::size_t keep,
                               const std::stop_token& stop) {
  Database& database = admin.main();
  const BackupFolder turn(folder, stop);
  turn.check_room_for(expected_backup_bytes(database, folder));
  core::Backup backup = turn.draft(database.dialect());
  backup.bytes = write_backup(admin, database, folder / backup.name, stop);
  turn.rotate(keep, backup);
  return backup;
}

core::BackupFailure backup_failure(const std::exception& error) {
  using enum core::BackupFailure::Reason;
  core::BackupFailure failure{other, error.what(), wall_clock()};
  const auto* const of_store = dynamic_cast<const core::StoreError*>(&error);
  if (of_store != nullptr && of_store->fault() == core::StoreFault::disk_full) failure.reason = disk_full;
  if (dynamic_cast<const ProgramMissing*>(&error) != nullptr) failure.reason = no_client;
  return failure;
}

void note_backup(Admin& admin, const core::Backup& backup) {
  Database& database = admin.main();
  Transaction transaction(database);
  record_backup(database, backup);
  if (!admin.actor().name.empty()) {
    admin.audit(database, {.name = "backup_taken", .details = ObjectText().add("name", backup.name).take()});
  }
  transaction.commit();
}

void note_backup_failure(Admin& admin, const core::BackupFailure& failure) {
  Database& database = admin.main();
  Transaction transaction(database);
  record_backup_failure(database, failure);
  if (!admin.actor().name.empty()) admin.audit(database, {.name = "backup_taken", .failed = true});
  transaction.commit();
}

}  // namespace weiqian::store
