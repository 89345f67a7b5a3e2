#include "server/store/admin/checkup.hpp"

#include <fmt/core.h>

#include "server/store/data_directory.hpp"

namespace weiqian::store {

void check_database(Admin& admin) {
  if (!admin.on_postgres() || admin.has_spool()) {
    const auto file = admin.options().data_directory / (admin.on_postgres() ? spool_file : database_file);
    if (const std::optional<std::string> damage = find_sqlite_damage(file)) {
      throw core::StoreError(
          fmt::format("{} is damaged ({}); check its disk, and restore a backup", file.string(), *damage));
    }
  }
  Database& database = admin.main();
  const Transaction undone(database);
  database.run("INSERT INTO schedule (task, due_at) VALUES ('checkup', 0)");
}

bool survives_power_cuts(Database& postgres) {
  return postgres.query<Text>("SELECT current_setting('fsync')").at(0) == "on";
}

core::Instant latest_stored_time(Database& database) {
  return database
      .query<core::Instant>(
          "SELECT coalesce(max(at), 0) FROM "
          "(SELECT max(ended_at) AS at FROM game_results UNION ALL SELECT taken_at FROM last_backup) times")
      .at(0);
}

}  // namespace weiqian::store
