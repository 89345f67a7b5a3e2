// What earlier releases stored must read for ever. Add to these pins and fixtures; never change one.

#include <fstream>
#include <future>
#include <sstream>

#include "games/bundled.hpp"
#include "protocol/fairness/digest.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/tables/state/header.hpp"
#include "server/store/repositories/results/result_batch.hpp"
#include "server/store/sql/errors.hpp"
#include "server/store/sql/schema.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

using namespace std::string_view_literals;

TEST(Formats, ReleasedMigrationsAreUnchanged) {
  const std::map<std::string_view, std::string> released{
      {"postgresql/001_players_and_games.sql", "39b1f60d6c096c971e31bf0d55ddce8a312398c463a34bc2f216295bc46e6b64"},
      {"postgresql/002_cluster.sql", "8ac2f464e22a8895ed2fd68cea8f029d24a51cc2b52b1a489f79b438a90448bb"},
      {"postgresql/003_result_log.sql", "967ca39463c70716fcfe5f90faf62c245b2c8698d79f0bc8d6e360b3eae9bf66"},
      {"postgresql/004_usernames.sql", "bef756d7fcb525d96fc968392dad8d72569ef567ea764ee7c4aef4a0427aeff6"},
      {"postgresql/005_rematches.sql", "c326cb09d321e93ffacbe9659f46eb984cb033665790bc76720ce8dbb192b6f4"},
      {"postgresql/006_erasures_and_token_use.sql", "4d3d82fec8edede994338ab448e5bfadbe804421ff504952511771dfc1d50c35"},
      {"postgresql/007_outbox.sql", "944c3dfde201d73e2ed9f0930d615f1fc7a85834b1bf02504d18dc7a494337b8"},
      {"postgresql/008_set_aside_and_single_server.sql",
       "e9a609af53e4f79bab2a91c7e9ceb863196579e0f7152773bf4dd58c489fee8e"},
      {"postgresql/009_external_players_and_webhooks.sql",
       "b561b285d2cc742ac59265939d7955be8f508c625dd8cee38773e95be7bc4a7e"},
      {"postgresql/010_http_api.sql", "43f0d9ce4ee7608e58b85bb8a8fd803c5ccedd70a4604eebde1967e4cb54d643"},
      {"postgresql/011_administration.sql", "a1563a38d7a4e5f59c7817af1d30bd45572f948ab593a3eeee70080541c06b92"},
      {"postgresql/012_tournaments.sql", "a13f11f562cb1536f4a0c26c8e1c22c3ded7315b9192c90bee611ea3b8280877"},
      {"postgresql/013_upkeep.sql", "0d0781790a6154635b020caff52cdfcc3a26a327a642bce4c783bc19e9d41f0c"},
      {"postgresql/014_short_leases_and_writers.sql",
       "45c1173c1349dae0a8eda40ee4fa062f2c419482a1d50cf94c5ad3adc41a8376"},
      {"postgresql/015_entrant_names.sql", "dbac7ef5613a077260445fd4f9a1af066f7e3c0bed5df9f65c7e7a7ccf23368e"},
      {"sqlite/001_players_and_games.sql", "1b3aa3ec3fb52f2b1ffe77e45aecd893ddd871cd41c8780e1fb1124a032a3943"},
      {"sqlite/002_spool.sql", "4ea683c3fd0d400ea18aee066bb4cea40c921bde3b90d079366c4ba78033614b"},
      {"sqlite/003_result_log.sql", "0aa6e74687db36eb72f8fac317c70a85eff433223daccd8c86b6662eb0ab0812"},
      {"sqlite/004_usernames.sql", "cd01344bea2b6ecf9bffcdb13c8abec6269d543a5c6b35e09f57c100ad09144f"},
      {"sqlite/005_erasures_and_token_use.sql", "8066fb27bd14c875005cdde0d16cd6a7b6cef4f8c3324ac335110662e2496b1e"},
      {"sqlite/006_set_aside_and_last_seen.sql", "03a11c9756539cdac86fb1afe8198ad97be2e91e133b4e9859969563a7abe2d8"},
      {"sqlite/007_external_players_and_webhooks.sql",
       "ac4975309e2699cbab8d60f3b156597c6afda65e63e341234ec233a0db8e656e"},
      {"sqlite/008_http_api.sql", "fba865ece2cc0a36f77f70bcc29949c3394013510c6fd8fce70d623a01e599af"},
      {"sqlite/009_administration.sql", "60a4b5e5746d02fe013d4c9a57baefebb91c17821315b0528ebb7a631b14cab1"},
      {"sqlite/010_tournaments.sql", "262b61aa40cdba2504d958ffac7513a1d42a9700b26888931aabcf8ff7aa6584"},
      {"sqlite/011_upkeep.sql", "e8559b0a0ddc0e1f52b8fb2a5cdf920e6a22a950695fd7a073460ac7932862ee"},
      {"sqlite/012_entrant_names.sql", "ef466f7b806ce13c2d768e105077571f30c1c84d91c5ef4a1bbb64dedbf9407a"},
  };
  std::map<std::string_view, std::string> present;
  for (const EmbeddedFile& file : migration_files()) present[file.name] = to_hex(sha256(file.content));
  EXPECT_EQ(present, released) << "put a change in a new migration, and add its SHA-256 here";
}

/// Makes the schema of the first release, and fills it.
void install_first_release(Database& database) {
  std::vector<EmbeddedFile> scripts(migration_files().begin(), migration_files().end());
  std::erase_if(scripts, [](const auto& file) { return file.name.substr(file.name.find('/') + 1, 3) > "002"; });
  migrate(database, scripts);

  std::ostringstream file;
  file << std::ifstream(WEIQIAN_SOURCE_DIR "/tests/store/release-1.0.0.sql").rdbuf();
  std::string rows = file.str();
  if (database.dialect() == Dialect::postgresql) {
    for (std::size_t blob = 0; (blob = rows.find(" X'", blob)) != std::string::npos;) rows.replace(blob, 3, R"( '\x)");
  }
  database.run_script(rows);
}

TEST_P(BlankTest, OpensWhatTheFirstReleaseStored) {
  install_first_release(*database);
  migrate(*database);
  SqlStore store(connect(), options.log);

  const core::TokenHash token = core::hash_token("p_e0OgJIUnglNAy.FRShuBEPFAfbuorsWhNZUah9K3V8blQB");
  const core::Profile player = store.sign_in({token}, noon).at(0).value().profile;
  EXPECT_EQ(store.find_account("金花").value().player, player.id);
  EXPECT_EQ(store.totals(player.id, "thirteen"), (core::Totals{1, 1, 0}));

  std::vector<core::RulesPtr> rules = games::Registry(games::bundled()).rulesets();
  const core::TableId finished = store.history(player.id, {}, {.limit = 1}).value().entries.at(0).table;
  const core::TableState replay = core::read_archived(std::get<core::ArchivedGame>(store.find_table(finished)), rules);
  EXPECT_EQ(replay.seats[1].name, "Peng");
  EXPECT_EQ(replay.play.result().value().standings.at(0).score, 6);

  const core::GameResult logged_game{
      finished,
      "thirteen",
      "online",
      true,
      core::Instant(1798208490857ms),
      "finished",
      {{0, player.id, "金花", 6, 1, true}, {1, "p_CzKJroSuuHmgY", "Peng", -6, 2, false}}};
  EXPECT_EQ(store.results(0, 5).at(0).result, logged_game);

  const std::vector<core::StoredTable> live = store.reopen_tables();
  const core::RebuiltTable dice = core::read_live(live.at(0), rules);
  EXPECT_THAT(dice.state.play.moves(), ::testing::EndsWith("order=0,1\n0 roll 214141\n1 roll 611352\n"));
  EXPECT_THAT(dice.seated.at(0).tokens, ElementsAre(token));
  EXPECT_EQ(core::read_live(live.at(1), rules).state.code, "944J7A");
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(BlankTest, TheResultLogBeginsWithTheFirstReleasesFinishedGamesOfSeveralPeople) {
  install_first_release(*database);
  execute(R"(
    UPDATE results SET seats = 3, reason = 'quit';
    WITH old(table_id, seat, seats, reason, at) AS (VALUES
      ('pruned', 0, 2, 'last_seat', 20), ('pruned', 1, 2, 'idle', 5), ('all left', 0, 2, 'quit', 9),
      ('all left', 1, 2, 'idle', 10), ('solo', 0, 2, 'finished', 1), ('live', 0, 4, 'quit', 2), ('live', 1, 4, 'quit', 3))
    INSERT INTO results SELECT table_id, seat, 'p', 'weiqian', 'online', 1, seats, reason, 0, NULL, 0, 0, at FROM old)");
  migrate(*database);
  EXPECT_THAT(
      ask("SELECT number, table_id, ended_at, reason FROM game_results ORDER BY 1"),
      ElementsAre("1 all left 10 abandoned", "2 pruned 20 last_seat", "3 t_x2J80oMKIg1cS 1798208490857 abandoned"));
  EXPECT_THAT(ask("SELECT seat, leave_reason FROM standings WHERE table_id IN ('pruned', 'live', 'solo') ORDER BY 1"),
              ElementsAre("0 ", "1 idle"));
}

class RollingUpgrade : public BlankTest {};
INSTANTIATE_TEST_SUITE_P(, RollingUpgrade, ::testing::Values(Dialect::postgresql));

TEST_P(RollingUpgrade, LogsAGameThatAnOldNodeCommitsDuringTheMigration) {
  install_first_release(*database);
  std::future<void> migrating;
  Transaction archiving(*database);
  database->run_script(
      "INSERT INTO results SELECT 'late', seat, player, game, mode, 1, 2, reason, 0, 1, 1, 1, ended_at + 1 FROM "
      "results;"
      "INSERT INTO replays SELECT 'late', epoch, ended_at, rules_hash, header, moves FROM replays");
  migrating = std::async(std::launch::async, [&] { migrate(*connect()); });
  ASSERT_TRUE(eventually([&] { return !ask("SELECT 1 FROM pg_locks WHERE NOT granted").empty(); }));
  archiving.commit();
  migrating.get();
  EXPECT_THAT(ask("SELECT table_id FROM game_results ORDER BY number"), ElementsAre("t_x2J80oMKIg1cS", "late"));
}

constexpr std::string_view first_batch =
    "\2\2t\2"                                                // Format 1, the table, and one result:
    "\2\2p\2N\2g\2m\2\4\10quit\5\0\200\1\2\4\2\0\2\2\202\1"  // with a rank, an outcome and a cooldown.
    "\2\6\12\2h\2H\2M\2\2q\2Q"sv;                            // A replay with one leaver.

TEST(Formats, AResultBatchOfTheFirstReleaseReads) {
  const auto at = [](int milliseconds) { return core::Instant(Duration(milliseconds)); };
  const ResultBatch batch{"t",
                          {{1, "p", "N", "g", "m", true, 2, "quit", -3, 2, false, false, at(64), {{1, at(65)}}}},
                          {{3, at(5), "h", "H", "M", {{"q", "Q"}}}}};
  EXPECT_EQ(pack_batch(unpack_batch(first_batch)), pack_batch(batch));
}

TEST(Formats, AResultBatchOfTheSecondFormatReads) {
  const std::string_view packed =
      "\4\2t\0\0"                    // Format 2, the table, no results and no replay.
      "\2\2t\2g\2m\2\12\2r\4"        // A game's result, with two seats:
      "\0\2\2p\2N\5\0\2\0\2\10idle"  // a person who left,
      "\2\0\2B\6\2\2\2\2\0"sv;       // and a bot that won.
  const core::GameResult result{
      "t",
      "g",
      "m",
      true,
      core::Instant(5ms),
      "r",
      {{0, "p", "N", -3, std::nullopt, false, LeaveReason::idle}, {1, std::nullopt, "B", 3, 1, true}}};
  EXPECT_EQ(unpack_batch(packed).game_result, result);
  for (std::size_t size = 0; size < packed.size(); ++size) EXPECT_THROW(unpack_batch(packed.substr(0, size)), BadData);
}

TEST(Formats, AResultBatchOfTheThirdFormatReads) {
  const std::string_view packed =
      "\6\2t\2"                                // Format 3, the table, and one result:
      "\2\2p\2N\2g\2m\2\4\2r\0\0\0\2\2\2\2\0"  // a win.
      "\0\0"                                   // No replay and no game's result.
      "\2\0"sv;                                // Played out, it is a loss.
  EXPECT_EQ(unpack_batch(packed).results.at(0).won_played_out, false);
  for (std::size_t size = 0; size < packed.size(); ++size) EXPECT_THROW(unpack_batch(packed.substr(0, size)), BadData);
}

TEST(Formats, AResultBatchOfTheFourthFormatReads) {
  const std::string_view packed =
      "\10\2t\2"                               // Format 4, the table, and one result:
      "\2\2p\2N\2g\2m\2\4\2r\0\0\0\2\2\2\2\0"  // a win.
      "\0\2\2t\2g\2m\2\12\2r\0"                // No replay, and a game's result with no seats.
      "\2\0\4{}"sv;                            // Played out, it is a loss; and the metadata.
  const core::GameResult whole{"t", "g", "m", true, core::Instant(5ms), "r", {}, "{}"};
  EXPECT_EQ(unpack_batch(packed).game_result, whole);
  for (std::size_t size = 0; size < packed.size(); ++size) EXPECT_THROW(unpack_batch(packed.substr(0, size)), BadData);
}

TEST(Formats, AResultBatchOfTheFifthFormatReadsAndIsWhatIsWritten) {
  const std::string_view packed =
      "\12\2t\2"                               // Format 5, the table, and one result:
      "\2\2p\2N\2g\2m\2\4\2r\0\0\0\2\2\2\2\0"  // a win.
      "\0\2\2t\2g\2m\2\12\2r\0"                // No replay, and a game's result with no seats.
      "\2\0\4{}"                               // Played out, it is a loss; and the metadata.
      "\2\2e\6\4\2\0"sv;                       // A tournament, its round, and the order of two seats.
  const core::SeatResult result{1, "p", "N", "g", "m", true, 2, "r", 0, 1, true, false, {}, std::nullopt, false};
  const core::GameResult whole{"t", "g", "m", true, core::Instant(5ms), "r", {}, "{}", {{"e", 3, {1, 0}}}};
  EXPECT_EQ(unpack_batch(packed).game_result, whole);
  EXPECT_EQ(pack_batch({.table = "t", .results = {result}, .game_result = whole}), packed);
  for (std::size_t size = 0; size < packed.size(); ++size) EXPECT_THROW(unpack_batch(packed.substr(0, size)), BadData);
}

TEST(Formats, ATornOrNewerResultBatchIsRefused) {
  for (std::size_t size = 0; size < first_batch.size(); ++size) {
    EXPECT_THROW(unpack_batch(first_batch.substr(0, size)), BadData) << size;
  }
  EXPECT_THROW(unpack_batch(std::string(first_batch) + '\0'), BadData);
  EXPECT_THAT(refusal_of([] { unpack_batch("\176"); }), HasSubstr("format 63, so it is damaged or from a newer"));
}

}  // namespace
}  // namespace weiqian::store::testing
