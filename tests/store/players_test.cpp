#include <atomic>
#include <future>

#include "server/store/repositories/players/erasure.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

TEST_P(StoreTest, OneOfManyWhoRaceForAUsernameGetsIt) {
  std::atomic<int> winners = 0;
  in_parallel(4, [&](int number) {
    SqlStore own(connect(), options.log);
    const std::string id = std::to_string(number);
    own.add_guests({{id, id, id}}, noon);
    winners += own.add_account({id, "same", "same", id}) == core::Registration::added ? 1 : 0;
  });
  EXPECT_EQ(winners, 1);
}

TEST_P(StoreTest, OneOfManyWhoRaceForLookAlikesGetsOne) {
  const Texts spellings{"pool", "poo1", "p\u043Eol", "\u0440ool"};
  std::atomic<int> winners = 0;
  in_parallel(4, [&](int number) {
    SqlStore own(connect(), options.log);
    for (int round = 0; round < 10; ++round) {
      const std::string id = std::to_string(round * 4 + number);
      const std::string username = spellings.at(static_cast<std::size_t>(number)) + std::to_string(round);
      own.add_guests({{id, id, id}}, noon);
      winners += own.add_account({id, username, username, id}) == core::Registration::added ? 1 : 0;
    }
  });
  EXPECT_EQ(winners, 10);
}

TEST_P(StoreTest, UsernamesOfTheFirstReleaseStayValidAndKeepLookAlikesOut) {
  execute(
      "INSERT INTO players (id, name, username, username_key, password_hash, created_at, seen_at) VALUES "
      "('first', 'P', 'Paul', 'paul', 'argon', 0, 0), ('second', 'P', 'Pau1', 'pau1', 'argon', 0, 0), "
      "('blank', 'P', '\u2800', '\u2800', 'argon', 0, 0)");
  EXPECT_EQ(store.add_account({"ann", "PauI", "paui", "argon"}), core::Registration::alike);
  EXPECT_EQ(store.find_account("paul").value().player, "first");
  EXPECT_EQ(store.find_account("pau1").value().player, "second");
  EXPECT_EQ(store.find_account("\u2800").value().player, "blank");

  execute("UPDATE players SET skeleton = 'old', caseless_skeleton = 'old', skeleton_version = 900");
  EXPECT_EQ(store.add_account({"ann", "PauI", "paui", "argon"}), core::Registration::alike) << "after a new Unicode";
}

TEST_P(StoreTest, ALoginThatMeetsAChangeOfPasswordGetsNoToken) {
  add_account("ann");
  const core::Account checked = store.find_account("user-ann").value();
  std::future<void> logging_in;
  Transaction resetting(*database);
  database->run("UPDATE players SET password_hash = 'new' WHERE id = 'ann'");
  sign_out(*database, "ann", {}, noon);
  logging_in = std::async(std::launch::async, [&] { store.add_token(checked, "late", noon); });
  logging_in.wait_for(100ms);  // Either order must give the same outcome, but the overlap is what is to be tried.
  resetting.commit();
  logging_in.get();
  EXPECT_THAT(store.valid_tokens("ann"), IsEmpty());
}

TEST_P(StoreTest, ABannedPlayersTokensAreNotValid) {
  ban(admin, "ann", "", noon);
  EXPECT_THAT(store.valid_tokens("ann"), IsEmpty());
  unban(admin, "ann");
  EXPECT_THAT(store.valid_tokens("ann"), ElementsAre("hash-ann"));
}

TEST_P(StoreTest, DeletingAPlayerLeavesOnlyWhatOthersShare) {
  add_account("ann");
  play(10, result_of(0, "ann", true));
  store.write({archived("shared", {result_of(0, "ann", true), result_of(1, "bob", false)})}, noon);
  rename(admin, "ann", "Anna", noon);
  store.delete_player("ann");
  store.write({archived("late", {result_of(0, "ann", true)})}, noon);  // As from the spool.

  EXPECT_THAT(ask("SELECT id FROM players UNION SELECT player FROM tokens UNION SELECT player FROM totals "
                  "UNION SELECT player FROM results UNION SELECT player FROM bulletins"),
              ElementsAre("bob"));
  EXPECT_FALSE(store.totals("ann", "weiqian"));
  EXPECT_THAT(ask("SELECT id FROM replays"), ElementsAre("shared"));
  EXPECT_THAT(replay_of("shared").value().names, ElementsAre(std::pair("bob", "Guest bob")));
  EXPECT_EQ(totals_of("bob"), (core::Totals{1, 0, 1}));
  EXPECT_EQ(store.add_account({"bob", "User-ann", "user-ann", "argon"}), core::Registration::added);

  store.delete_player("bob");
  EXPECT_THAT(ask("SELECT id FROM replays"), IsEmpty());
}

TEST_P(StoreTest, AVeteranIsGoneAtOnceAndErasedInSlices) {
  constexpr std::int64_t games = 3 * rows_per_erasure;
  play(games, result_of(0, "ann", true));
  std::vector<core::TableWrite> shared;
  shared.reserve(games);
  for (int number = 0; number < games; ++number) shared.push_back(ann_beats_bob("shared" + std::to_string(number)));
  store.write(shared, noon);
  const auto rows_left = [&] { return std::stol(ask("SELECT count(*) FROM results WHERE player = 'ann'").at(0)); };
  store.delete_player("ann");

  EXPECT_FALSE(profile_of("hash-ann"));
  EXPECT_THAT(store.history("ann", std::nullopt, {.limit = 10}).value().entries, IsEmpty());
  for (const std::string& table : ask("SELECT id FROM replays")) {
    if (table.starts_with("shared")) {
      EXPECT_THAT(replay_of(table).value().names, ElementsAre(std::pair("bob", "Guest bob")));
    } else {
      EXPECT_FALSE(replay_of(table)) << table;
    }
  }

  const auto after_a_crash = connect();
  std::int64_t before = 2 * games;
  do {
    EXPECT_LE(before - rows_left(), rows_per_erasure);
    before = rows_left();
  } while (continue_erasing(*after_a_crash));
  EXPECT_THAT(ask("SELECT player FROM results UNION SELECT player FROM erasures"), ElementsAre("bob"));
  EXPECT_EQ(std::ssize(ask("SELECT id FROM replays")), games);
  expect_totals_to_match_results();
}

TEST_P(StoreTest, PruningErasesAGuestWithManyGamesWhole) {
  core::SeatResult solo = result_of(0, "ann", true);
  solo.ranked = false;
  play(3 * rows_per_erasure, solo);
  EXPECT_EQ(prune_guests(admin, noon + 24h), 2);
  EXPECT_THAT(ask("SELECT id FROM replays UNION SELECT player FROM results UNION SELECT player FROM erasures "
                  "UNION SELECT player FROM tokens"),
              IsEmpty());
}

TEST_P(StoreTest, TheTokenThatWasUsedLongestAgoMakesWay) {
  add_account("ann");
  const core::Account ann = store.find_account("user-ann").value();
  for (int number = 1; number < max_tokens_per_player; ++number) {
    store.add_token(ann, std::to_string(number), noon + number * 1s);
  }
  ASSERT_TRUE(profile_of("hash-ann", noon + 2h));
  store.add_token(ann, "newest", noon + 3h);
  EXPECT_FALSE(profile_of("1"));
  for (const char* token : {"hash-ann", "2", "newest", "hash-bob"}) EXPECT_TRUE(profile_of(token)) << token;
  store.add_token(ann, "from a slow clock", noon - 1h);
  EXPECT_TRUE(profile_of("from a slow clock"));
  EXPECT_EQ(std::ssize(ask("SELECT hash FROM tokens WHERE player = 'ann'")), max_tokens_per_player);
}

TEST_P(StoreTest, AnOperatorNamesAPlayerByIdBeforeUsername) {
  ASSERT_EQ(store.add_account({"bob", "Ann", "ann", "argon"}), core::Registration::added);
  EXPECT_EQ(ban(admin, "ann", "", noon).id, "ann");
  EXPECT_EQ(rename(admin, "ANN", "Robert", noon).id, "bob");
  EXPECT_TRUE(profile_of("hash-ann").value().banned);
  EXPECT_FALSE(profile_of("hash-bob").value().banned);
}

TEST_P(StoreTest, AnOperatorsCommandWaitsOutALongWrite) {
  std::future<PlayerDetails> banning;
  Transaction writing(*database);
  database->run("UPDATE players SET name = 'Anna' WHERE id = 'ann'");
  banning = std::async(std::launch::async, [&] { return ban(admin, "ann", "", noon); });
  EXPECT_EQ(banning.wait_for(SqliteFile::servers_patience + 300ms), std::future_status::timeout);
  writing.commit();
  EXPECT_EQ(banning.get().name, "Anna");
}

TEST_P(StoreTest, PrunesOnlyGuestsThatNobodyWouldMiss) {
  for (const char* id : {"banned", "returned", "seated", "solo", "solo-lately"}) add_guest(id);
  add_account("account");
  ban(admin, "banned", "", noon);
  profile_of("hash-returned", noon + 48h);
  play(1, result_of(0, "bob", false));
  core::SeatResult solo = result_of(0, "solo", true);
  solo.ranked = false;
  play(1, solo);
  solo.player = "solo-lately";
  solo.at = noon + 48h;
  core::TableWrite live = opened("live");
  live.header->seated = {"seated"};
  store.write({live, archived("lately", {solo})}, noon);
  std::vector<core::Guest> crowd(1200);  // More than one transaction takes.
  for (int number = 0; core::Guest & guest : crowd) guest.id = guest.token = std::to_string(number++);
  store.add_guests(crowd, noon);

  EXPECT_EQ(prune_guests(admin, noon), 0);
  EXPECT_EQ(prune_guests(admin, noon + 24h), 1202);
  EXPECT_THAT(ask("SELECT id FROM players ORDER BY id"),
              ElementsAre("account", "banned", "bob", "returned", "seated", "solo-lately"));
  expect_totals_to_match_results();
}

}  // namespace
}  // namespace weiqian::store::testing
