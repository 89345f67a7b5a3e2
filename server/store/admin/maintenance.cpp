#include "server/store/admin/maintenance.hpp"

#include <fmt/format.h>

#include "server/store/admin/tables.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/occupancy.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/repositories/players/roll_call.hpp"
#include "server/store/repositories/pruning.hpp"
#include "server/store/repositories/results/outbox.hpp"
#include "server/store/repositories/tournaments.hpp"
#include "server/store/restoring.hpp"
#include "server/store/sql/postgres.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/transfer.hpp"

namespace weiqian::store {
namespace {

constexpr Duration roll_call_patience = std::chrono::seconds(10);

}  // namespace

std::int64_t prune_replays(Admin& admin, core::Instant ended_before) {
  return prune_old_replays(admin.main(), ended_before);
}

std::int64_t prune_guests(Admin& admin, core::Instant seen_before) {
  Database& database = admin.main();
  const auto all_answer = [&](core::Instant at) {
    return call_roll(database, admin.running_servers(), at, roll_call_patience);
  };
  const core::Instant now = std::max(wall_clock(), seen_before);
  if (!all_answer(now)) {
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
  spare(players_in_outbox(database));
  const std::int64_t pruned = prune_unused_guests(database, seen_before, spared);
  // One who signed in meanwhile is told. A server that misses this still says `recorded` for nothing that it drops.
  if (pruned > 0) all_answer(now + Duration(1));
  return pruned;
}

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
  const std::filesystem::path& directory = admin.options().data_directory;
  if (!admin.on_postgres()) {
    if (!backup) throw core::StoreError("name the FILE that `backup` wrote, or after pg_restore give --database");
    const DirectoryLock lock(directory);
    if (file_exists(directory / spool_file)) {
      admin.options().log({.level = Level::warning,
                           .message = "the data directory has been used with PostgreSQL, and no --database is given"});
    }
    return install_backup(*backup, directory);
  }
  if (postgres_hosts(admin.options().database).size() > 1) {
    throw core::StoreError(
        "--database names several hosts, and restoring on an old primary would drop results; name only the host that "
        "the dump was loaded into. After a promotion there is nothing to restore");
  }
  if (backup || admin.postgres_as_it_is().run("SELECT 1 WHERE to_regclass('installation') IS NOT NULL").empty()) {
    throw core::StoreError("load the dump into an empty database with pg_restore, and then run `restore` with no file");
  }
  std::optional<DirectoryLock> lock;
  if (admin.has_spool()) lock.emplace(directory);
  Database& postgres = admin.main();
  if (lock) SingleServerClaim(directory).release(postgres);  // The dump may hold it.
  await_end_of_single_server(postgres);
  await_end_of_cluster(postgres, admin.options().lease);
  Restored report;
  if (lock) {
    pair_spool(admin.spool(), postgres);
    reconcile_spool(admin.spool(), postgres, unused_name(directory / spool_file, "replaced"), report);
  }
  report.ranked_games += end_ranked_games(postgres);
  report.tournaments = cancel_tournaments_in_play(postgres, wall_clock());
  change(postgres, "UPDATE nodes SET lease_until = 0");  // So that the first node to start takes their tables.
  return report;
}

void back_up(Admin& admin, const std::filesystem::path& file) {
  if (admin.on_postgres()) throw core::StoreError("this installation is on PostgreSQL; back it up with pg_dump");
  copy_sqlite(admin.main(), file);
}

}  // namespace weiqian::store
