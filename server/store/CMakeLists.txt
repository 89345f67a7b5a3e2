find_package(SQLite3 3.35 REQUIRED)
pkg_check_modules(pqxx REQUIRED IMPORTED_TARGET libpqxx libpq)

weiqian_library(weiqian_store
  SOURCES
    admin.cpp arrangement.cpp bulletins.cpp chore.cpp data_directory.cpp lane.cpp listener.cpp live_tables.cpp
    lookups.cpp move_log.cpp packing.cpp parcel.cpp players.cpp pruning.cpp ratings.cpp results.cpp rulesets.cpp
    schema.cpp sql_store.cpp storage.cpp transfer.cpp
    cluster/fence.cpp cluster/leases.cpp cluster/member_store.cpp cluster/places.cpp cluster/queue.cpp
    spool/outbox.cpp spool/spooling_store.cpp
    sql/database.cpp sql/postgres.cpp sql/postgres_address.cpp sql/postgres_link.cpp sql/postgres_text.cpp
    sql/sqlite.cpp sql/value.cpp
  PUBLIC weiqian_protocol weiqian_migrations Threads::Threads
  PRIVATE SQLite::SQLite3 PkgConfig::pqxx)
# libpqxx 7 deprecates some of what it shares with 6.4.
set_source_files_properties(sql/postgres.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-deprecated-declarations SKIP_UNITY_BUILD_INCLUSION ON)
