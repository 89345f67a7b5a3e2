#include "server/store/admin/maintenance.hpp"

#include <fmt/format.h>

#include "protocol/json/object_text.hpp"
#include "server/store/backups/postgres_dump.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/restoring.hpp"
#include "server/store/sql/postgres.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/transfer.hpp"
#include "server/store/wall_clock.hpp"

namespace weiqian::store {
namespace {

bool holds_installation(Database& postgres) {
  return !postgres.run("SELECT 1 WHERE to_regclass('installation') IS NOT NULL").empty();
}

Restored restore_sqlite(Admin& admin, const std::optional<std::filesystem::path>& backup) {
  if (!backup) throw core::StoreError("name the FILE that `backup` wrote, or after pg_restore give --database");
  const std::filesystem::path& directory = admin.options().data_directory;
  const DirectoryLock lock(directory);
  if (file_exists(directory / spool_file)) {
    admin.options().log({.level = Level::warning,
                         .message = "the data directory has been used with PostgreSQL, and no --database is given"});
  }
  Restored report = install_backup(*backup, directory);
  Database& database = admin.sqlite(database_file);
  Transaction transaction(database);
  admin.audit(database, {"backup_restored"});
  // The next restore goes by these entries.
  for (const std::string& name : report.revoked_keys.value_or(std::vector<std::string>())) {
    admin.audit(database, {.name = "key_revoked", .details = ObjectText().add("name", name).take()});
  }
  transaction.commit();
  return report;
}

}  // namespace

Imported import_sqlite(Admin& admin) {
  if (!admin.on_postgres()) throw core::StoreError("there is nothing to import into; name PostgreSQL with --database");
  const std::filesystem::path& directory = admin.options().data_directory;
  if (!file_exists(directory / database_file) && file_exists(directory / imported_file)) {
    throw core::StoreError(
        fmt::format("the installation in {} has been imported already; to import it again, rename {} to {}",
                    directory.string(), imported_file, database_file));
  }
  Database& sqlite = admin.sqlite(database_file);
  const DirectoryLock lock(directory);
  Database& postgres = admin.postgres_as_it_is();
  migrate(postgres);
  Imported imported = import_installation(sqlite, postgres, admin.options().log);
  admin.close_sqlite_files();
  imported.kept = unused_name(directory / database_file, "imported");
  rename_sqlite_files(directory / database_file, imported.kept);
  return imported;
}

Restored restore(Admin& admin, const std::optional<std::filesystem::path>& backup) {
  if (!admin.on_postgres()) return restore_sqlite(admin, backup);
  const std::filesystem::path& directory = admin.options().data_directory;
  if (postgres_hosts(admin.options().database).size() > 1) {
    throw core::StoreError(
        "--database names several hosts, and restoring on an old primary would drop results; name only the host that "
        "the dump was loaded into. After a promotion there is nothing to restore");
  }
  std::optional<DirectoryLock> lock;
  if (admin.has_spool()) lock.emplace(directory);
  const bool loaded = holds_installation(admin.postgres_as_it_is());
  if (backup && loaded) {
    throw core::StoreError(
        "the database is not empty, and is left as it is; create a new one for the dump, or rename this one and create "
        "it again. If pg_restore has loaded the dump already, run `restore` with no file");
  }
  if (backup) load_dump(admin.primary_host(), *backup);
  if (!holds_installation(admin.postgres_as_it_is())) {
    throw core::StoreError("the database holds no installation; name a FILE that `backup` wrote, or use pg_restore");
  }
  Database& postgres = admin.main();
  if (lock) SingleServerClaim(directory).release(postgres);  // The dump may hold it.
  await_end_of_all_servers(postgres, admin.options().lease);
  Restored report;
  if (lock) {
    pair_spool(admin.spool(), postgres);
    reconcile_spool(admin.spool(), postgres, unused_name(directory / spool_file, "replaced"), report);
  }
  report.ranked_games += end_ranked_games(postgres);
  report.tournaments = cancel_tournaments_in_play(postgres, wall_clock());
  admin.audit({"backup_restored"});
  return report;
}

}  // namespace weiqian::store
