#include "server/store/sql/schema.hpp"

#include <fmt/format.h>

#include "server/store/data_directory.hpp"
#include "tests/store/support/store_test.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {
namespace {

/// Migrates as a later release would, which has one more script.
void migrate_further(Database& database, std::string_view oldest_program, std::string_view sql) {
  const std::string script = fmt::format("-- Oldest program: {}\n{}", oldest_program, sql);
  std::vector<EmbeddedFile> files(migration_files().begin(), migration_files().end());
  files.insert(files.end(), {{"postgresql/900_later.sql", script}, {"sqlite/900_later.sql", script}});
  migrate(database, files);
}

TEST_P(BlankTest, ProgramsThatStartAtOnceMigrateOnce) {
  in_parallel(4, [&](int /*number*/) {
    if (on_postgres()) return migrate(*connect());
    open_sqlite(options.data_directory / database_file, 60s);
  });
  const auto scripts = std::ranges::count_if(migration_files(), [](const auto& file) {
    return file.name.starts_with(on_postgres() ? "postgresql" : "sqlite");
  });
  EXPECT_THAT(ask("SELECT count(*), max(number) FROM migrations"), ElementsAre(fmt::format("{0} {0}", scripts)));
}

TEST_P(BlankTest, AMigrationThatFailsLeavesNothingBehind) {
  EXPECT_THROW(migrate_further(*database, "1.0.0", "CREATE TABLE later (id text); NONSENSE"), core::StoreError);
  EXPECT_THROW(ask("SELECT 1 FROM players"), core::StoreError);
  migrate_further(*database, "1.0.0", "CREATE TABLE later (id text)");
  EXPECT_THAT(ask("SELECT id FROM players UNION SELECT id FROM later"), IsEmpty());
}

TEST_P(StoreTest, WorksOnANewerSchemaThatAllowsThisProgram) {
  play(1, result_of(0, "ann", true));
  migrate_further(*database, program_version(),
                  "ALTER TABLE players ADD motto text; ALTER TABLE results ADD stake integer NOT NULL DEFAULT 0");
  migrate(*database);
  add_guest("cai");
  play(1, result_of(0, "ann", true));
  EXPECT_EQ(totals_of("ann").wins, 2);
}

TEST_P(StoreTest, RefusesASchemaThatNeedsANewerProgram) {
  const std::string later = fmt::format("{}.100.0", std::stoi(std::string(program_version())));
  migrate_further(*database, later, "CREATE TABLE later (id text)");
  EXPECT_THAT(refusal_of([&] { migrate(*database); }), HasSubstr("needs Weiqian " + later + " or newer"));
  EXPECT_THAT(refusal_of([&] { send_notice(admin, "hello", noon); }), HasSubstr("needs Weiqian"));
}

TEST(Schema, RefusesAPostgresEncodingThatCannotHoldNames) {
  PostgresLink link(postgres_url(), Options().log);
  PostgresDatabase server(link, {.connect_timeout = 60s});
  server.run_script("CREATE DATABASE postgres_latin TEMPLATE template0 ENCODING 'LATIN1'");
  Admin latin({.database = postgres_url() + "_latin"});
  EXPECT_THAT(refusal_of([&] { send_notice(latin, "hello", noon); }), HasSubstr("create it with ENCODING 'UTF8'"));
  server.run_script("DROP DATABASE postgres_latin WITH (FORCE)");
}

}  // namespace
}  // namespace weiqian::store::testing
