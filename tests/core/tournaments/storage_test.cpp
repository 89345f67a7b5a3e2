// A tournament's stored record, through crashes and outages.

#include "server/core/tournaments/state/tournament_record.hpp"
#include "tests/core/support/tournament_test.hpp"

namespace weiqian::test {
namespace {

TEST_F(TournamentTest, ATableThatWasNeverStoredIsOpenedAfterACrashAndOneThatWasIsNot) {
  create({{"table_size", 2}}, 4);
  rig.stuck_lanes = {core::Lane::journal};
  start();
  const tournament::Round drawn = round();
  EXPECT_FALSE(at(0, 0).heard("table"));
  rig.stuck_lanes.clear();
  rig.crash_and_restart();
  rig.pass(1s);
  EXPECT_EQ(round(), drawn);
  EXPECT_EQ(rig.store.live.size(), 2U);

  rig.stuck_lanes = {core::Lane::tournaments};
  reconnect(at(0, 1)).send(bare("leave"));
  rig.stuck_lanes.clear();
  rig.crash_and_restart();
  rig.pass(1s);
  EXPECT_EQ(rig.store.live.size(), 1U);
  EXPECT_EQ(latest()->tables_playing, std::vector{drawn.tables[1].id});
}

TEST_F(TournamentTest, PhonesGetTimeToComeBackBeforeARoundThatIsOverdue) {
  create({{"table_size", 2}}, 4);
  start();
  play_round();
  rig.failing_lanes = {core::Lane::tournaments};
  rig.pass(5min);
  rig.failing_lanes.clear();
  rig.pass(rig.settings.ready_timeout - 1s);
  EXPECT_EQ(latest()->tournament.rounds.size(), 1U);
  rig.pass(3s);
  EXPECT_EQ(latest()->tournament.rounds.size(), 2U);
}

TEST_F(TournamentTest, TheFirstFormatReadsAndADamagedOrNewerRecordIsRefused) {
  const std::string record =
      R"({"format":1,"settings":{"name":"N","game":"g","ruleset":"r","rules_source":"S","options":"{}",)"
      R"("format":"swiss","min_table_size":2,"table_size":4,"advance":1,"rounds":3,"entry":"code",)"
      R"("idle_timeout_ms":null,"idle":"forfeit","break_ms":5},"secret":")" +
      std::string(64, '1') +
      R"(","entrants":[{"id":"a","back_in":1},{"id":"b","state":"absent"},{"id":"c"}],"rounds":[{"byes":["c"],)"
      R"("tables":[{"id":"t","players":["a","b"],"outcomes":[{"score":3,"rank":1,"place":1},)"
      R"({"score":0,"rank":2,"place":2,"left":"no_show"}]}]}],"round_began_ms":7,"round_ended_ms":8,"log_read":9,)"
      R"("tables_to_end":["t"],"start_requests":["k"]})";
  const core::TournamentHeading heading{.id = "e_1", .status = core::TournamentStatus::playing};
  const core::Tournament read = core::read_tournament({heading, record});
  EXPECT_EQ(core::write_tournament(read).record, record);
  EXPECT_EQ(core::TournamentView(read).positions.at("a").score, 100);

  for (const auto& [pointer, value] : std::map<std::string, Json>{
           {"/format", 2}, {"/secret", "short"}, {"/settings/table_size", 0}, {"/rounds/0/byes/0", "nobody"}}) {
    Json changed = Json::parse(record);
    changed[Json::json_pointer(pointer)] = value;
    EXPECT_THROW(core::read_tournament({heading, changed.dump()}), Refusal) << pointer;
  }
}

}  // namespace
}  // namespace weiqian::test
