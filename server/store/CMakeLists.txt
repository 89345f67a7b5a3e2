find_package(SQLite3 3.35 REQUIRED)
pkg_check_modules(pqxx REQUIRED IMPORTED_TARGET libpqxx libpq)

weiqian_library(weiqian_store
  SOURCES
    api_store.cpp backend.cpp data_directory.cpp occupancy.cpp occupancy_check.cpp periodic_task.cpp restoring.cpp
    sql_store.cpp transfer.cpp
    admin/admin.cpp admin/backups.cpp admin/checkup.cpp admin/keys.cpp admin/live_settings.cpp admin/maintenance.cpp
    admin/people.cpp admin/pruning.cpp admin/rulesets.cpp admin/tables.cpp admin/webhooks.cpp
    backends/cluster_backend.cpp backends/control_listener.cpp backends/forwarder.cpp backends/housekeeper.cpp
    backends/postgres_access.cpp backends/refused_results.cpp backends/spool_backend.cpp backends/sqlite_backend.cpp
    backups/backup_folder.cpp backups/child_process.cpp backups/postgres_dump.cpp
    cluster/clustered_store.cpp cluster/fence.cpp cluster/fencing_token.cpp cluster/leases.cpp cluster/places.cpp
    cluster/queue.cpp cluster/recent_endings.cpp cluster/rematches.cpp cluster/remote_tables.cpp
    cluster/table_opener.cpp cluster/table_placer.cpp
    repositories/api_keys.cpp repositories/control_events.cpp repositories/pruning.cpp repositories/receipts.cpp
    repositories/tournaments.cpp repositories/webhooks.cpp
    repositories/admin/audit_log.cpp repositories/admin/live_settings.cpp
    repositories/players/entrant_names.cpp repositories/players/erasure.cpp repositories/players/players.cpp repositories/players/roll_call.cpp
    repositories/players/search.cpp repositories/players/usernames.cpp
    repositories/results/outbox.cpp repositories/results/queries.cpp repositories/results/ratings.cpp
    repositories/results/result_batch.cpp repositories/results/result_feed.cpp repositories/results/results.cpp
    repositories/tables/live_tables.cpp repositories/tables/move_log.cpp repositories/tables/packing.cpp
    repositories/tables/rulesets.cpp repositories/tables/set_aside.cpp
    repositories/upkeep/added_rulesets.cpp repositories/upkeep/backup_status.cpp
    repositories/upkeep/node_reports.cpp repositories/upkeep/schedule.cpp
    spool/spool_queue.cpp spool/spooling_store.cpp
    sql/database.cpp sql/postgres.cpp sql/postgres_address.cpp sql/postgres_errors.cpp sql/postgres_link.cpp
    sql/postgres_text.cpp sql/schema.cpp sql/sql_value.cpp sql/sqlite.cpp
  PUBLIC weiqian_protocol weiqian_migrations Threads::Threads
  PRIVATE SQLite::SQLite3 PkgConfig::pqxx)
# libpqxx 7 deprecates some of what it shares with 6.4.
set_source_files_properties(sql/postgres.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-deprecated-declarations SKIP_UNITY_BUILD_INCLUSION ON)
