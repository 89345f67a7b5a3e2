// A database that answers, and says no.

#include <fmt/format.h>

#include "server/store/backends/forwarder.hpp"
#include "tests/store/support/store_test.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {
namespace {

core::TableWrite unlucky_game(const core::TableId& table) {
  core::TableWrite write = ann_beats_bob(table);
  for (core::SeatResult& result : write.results) result.score = 13;
  return write;
}

TEST_P(StoreTest, ARefusedResultIsKeptAndHoldsUpNoOther) {
  execute("CREATE UNIQUE INDEX spoiler ON results (score) WHERE score = 13");
  Texts told;
  Forwarder forwarder(
      no_node, [&](const core::ControlEvent& news) { told.push_back(std::get<core::control::Delivered>(news).table); },
      options.log);
  EXPECT_FALSE(
      store.write({ann_beats_bob("before"), unlucky_game("spoilt"), ann_beats_bob("after")}, noon).results_delivered);
  EXPECT_EQ(forwarder.deliver_new(*database, *database).rejected, 1U);
  EXPECT_THAT(logged(), ElementsAre(HasSubstr("a result was refused, and is kept")));
  EXPECT_EQ(forwarder.retry_rejected(*database, *database).delivered, 0U);
  EXPECT_THAT(told, ElementsAre("before", "after"));
  EXPECT_EQ(replay_of("spoilt").value().table.moves, "moves of spoilt");

  execute("DROP INDEX spoiler");
  EXPECT_EQ(forwarder.retry_rejected(*database, *database).delivered, 1U);
  EXPECT_THAT(told, ElementsAre("before", "after", "spoilt"));
  EXPECT_EQ(logged_tables(store), told);
  EXPECT_EQ(totals_of("ann").wins, 3);
  EXPECT_THAT(ask("SELECT 1 FROM outbox"), IsEmpty());
}

TEST_P(StoreTest, ResultsThatStayRefusedDoNotKeepALaterOneFromItsTurn) {
  execute("CREATE UNIQUE INDEX spoiler ON results (score) WHERE score = 13 AND table_id <> 'last'");
  execute("CREATE UNIQUE INDEX passing ON results (score) WHERE table_id = 'last'");
  for (int game = 0; game < 30; ++game) store.write({unlucky_game(std::to_string(game))}, noon);
  store.write({unlucky_game("last")}, noon);
  Forwarder forwarder(
      no_node, [](const core::ControlEvent&) {}, options.log);
  ASSERT_EQ(forwarder.deliver_new(*database, *database).rejected, 31U);
  execute("DROP INDEX passing");
  for (int round = 0; round < 2; ++round) forwarder.retry_rejected(*database, *database);
  EXPECT_THAT(logged_tables(store), ElementsAre("last"));
}

TEST_P(StoreTest, AWriteFailsWholeIfALiveTableIsRefused) {
  store.write({opened("spoilt 1")}, noon);
  execute("CREATE UNIQUE INDEX spoiler ON live_tables (game) WHERE id LIKE 'spoilt%'");
  EXPECT_THROW(store.write({opened("other"), opened("spoilt 2")}, noon), Refused);
  EXPECT_THAT(reopened(store), ElementsAre("spoilt 1 2 "));
}

std::string class_of_error(Database& postgres, std::string_view state) try {
  postgres.run_script(fmt::format("DO $$BEGIN RAISE SQLSTATE '{}'; END$$", state));
  return "none";
} catch (const Unreachable&) {
  return "unreachable";
} catch (const Transient& error) {
  return error.fault() == core::StoreFault::disk_full ? "disk full" : "transient";
} catch (const Duplicate&) {
  return "duplicate";
} catch (const BadData&) {
  return "bad data";
} catch (const Refused&) {
  return "refused";
}

/// libpqxx has a class of its own for many of these, and its versions differ in which keep their code.
TEST(PostgresErrors, AreClassedByWhatWouldCureThem) {
  const std::map<std::string, Texts> states{
      {"unreachable", {"08006", "25006", "57P01", "53300"}},
      {"transient", {"40000", "40001", "40003", "40P01", "53200", "55P03", "57014", "58030"}},
      {"disk full", {"53100"}},
      {"duplicate", {"23505"}},
      {"bad data", {"22003", "23502", "23514", "54000", "P0001"}},
      {"refused", {"42501", "3F000", "42P01", "42703", "42601", "0A000", "XX001"}}};
  PostgresLink link(postgres_url(), Options().log);
  PostgresDatabase postgres(link, {.connect_timeout = 60s});
  for (const auto& [kind, codes] : states) {
    for (const std::string& state : codes) EXPECT_EQ(class_of_error(postgres, state), kind) << state;
  }
}

TEST(PostgresSessions, CommitDurablyAtTheOperatorsLevelIfThatIsOne) {
  for (const auto& [given, used] : {std::pair("off", "on"), {"local", "local"}, {"remote_apply", "remote_apply"}}) {
    PostgresLink link(postgres_url() + "?options=-csynchronous_commit%3D" + given, Options().log);
    EXPECT_EQ(PostgresDatabase(link, {.connect_timeout = 60s}).query<Text>("SHOW synchronous_commit").at(0), used);
  }
}

}  // namespace
}  // namespace weiqian::store::testing
