#include "tests/store/support/store_test.hpp"

#include <fmt/format.h>

#include <future>
#include <latch>

#include "protocol/fairness/digest.hpp"
#include "server/store/data_directory.hpp"
#include "server/store/sql/schema.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {

core::SeatResult result_of(Seat seat, const core::PlayerId& player, bool won) {
  return {seat, player, "", "weiqian", "online", true, 2, "finished", won ? 300 : -12, won ? 1 : 2, won, true, noon};
}

core::TableWrite opened(const core::TableId& table, const std::string& moves, const std::string& rules) {
  const core::RulesText text{to_hex(sha256(rules)), std::make_shared<std::string>(rules)};
  return {table, 1, Kind::create, {{"header of " + table, "weiqian", "online", text}}, 0, moves};
}

core::TableWrite moved(const core::TableId& table, std::size_t from, const std::string& moves, core::Epoch epoch) {
  return {table, epoch, Kind::update, std::nullopt, from, moves};
}

core::TableWrite archived(const core::TableId& table, std::vector<core::SeatResult> results, const std::string& rules) {
  core::TableWrite write = opened(table, "moves of " + table, rules);
  write.kind = Kind::archive;
  write.results = std::move(results);
  return write;
}

core::TableWrite ann_beats_bob(const core::TableId& table) {
  core::TableWrite write = archived(table, {result_of(0, "ann", true), result_of(1, "bob", false)});
  write.result = {table,
                  "weiqian",
                  "online",
                  true,
                  noon,
                  "finished",
                  {{0, "ann", "Guest ann", 300, 1, true},
                   {1, "bob", "Guest bob", -12, std::nullopt, false, LeaveReason::idle},
                   {2, std::nullopt, "机器人", 0, 2, false}}};
  return write;
}

Texts leaders(core::QueryStore& store) {
  return all_pages([&](const core::PageRequest& page) { return store.leaderboard("weiqian", page); },
                   [](const core::LeaderboardEntry& entry) {
                     return fmt::format("{} {} {}/{} {:.4f}", entry.rank, entry.player, entry.wins, entry.games,
                                        entry.rating);
                   });
}

Texts reopened(core::TableStore& store) {
  Texts tables;
  for (const core::StoredTable& table : store.reopen_tables()) {
    tables.push_back(fmt::format("{} {} {}", table.id, table.epoch, table.moves));
  }
  return tables;
}

Texts logged_tables(core::QueryStore& store) {
  Texts tables;
  for (const core::LoggedResult& entry : store.results(0, 1000)) tables.push_back(entry.result.table);
  return tables;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(5ms);
  }
  return true;
}

std::string refusal_of(const std::function<void()>& action) try {
  action();
  return "nothing was refused";
} catch (const core::StoreError& error) {
  return error.what();
}

void in_parallel(int count, const std::function<void(int)>& work) {
  std::latch all_started(count);
  std::vector<std::future<void>> threads(static_cast<std::size_t>(count));
  for (int number = 0; auto& thread : threads) {
    thread = std::async(std::launch::async, [&, own = number++] {
      all_started.arrive_and_wait();
      work(own);
    });
  }
  for (auto& thread : threads) thread.get();
}

BlankTest::BlankTest() {
  options.data_directory = make_temporary_folder();
  options.database_timeout = 60s;
  options.log = [this](const core::LogEntry& entry) {
    if (entry.message.starts_with("PostgreSQL has fsync off")) return;  // As the tests' own has.
    const std::scoped_lock lock(mutex_);
    log_.emplace_back(entry.message);
  };
  if (on_postgres()) {
    options.database = postgres_url();
    link_.emplace(options.database, options.log).mark_up();
    connect()->run_script("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  } else {
    create_private_file(options.data_directory / database_file);
    file_.emplace(options.data_directory / database_file);
  }
  database = connect();
}

BlankTest::~BlankTest() {
  database.reset();
  file_.reset();
  std::filesystem::remove_all(options.data_directory);
}

std::unique_ptr<Database> BlankTest::connect() {
  if (file_) return std::make_unique<SqliteDatabase>(*file_);
  return std::make_unique<PostgresDatabase>(*link_, PostgresSession{.connect_timeout = 60s, .serving = true});
}

Texts BlankTest::ask(const std::string& query) {
  Texts lines;
  for (const Row& row : database->run(query)) {
    Texts cells;
    for (const SqlValue& cell : row) {
      cells.push_back(cell.type() == SqlValue::Type::integer ? std::to_string(cell.as<std::int64_t>())
                                                             : cell.as<std::optional<Text>>().value_or(""));
    }
    lines.push_back(fmt::to_string(fmt::join(cells, " ")));
  }
  return lines;
}

void BlankTest::execute(const std::string& script) {
  Transaction transaction(*database);
  database->run_script(script);
  transaction.commit();
}

Texts BlankTest::logged() {
  const std::scoped_lock lock(mutex_);
  return log_;
}

StoreTest::StoreTest() {
  migrate(*database);
  add_guest("ann");
  add_guest("bob");
}

void StoreTest::add_guest(const core::PlayerId& id) { store.add_guests({{id, "Guest " + id, "hash-" + id}}, noon); }

void StoreTest::add_account(const core::PlayerId& id) {
  add_guest(id);
  ASSERT_EQ(store.add_account({id, "User-" + id, "user-" + id, "password of " + id}), core::Registration::added);
}

void StoreTest::play(int games, core::SeatResult result) {
  std::vector<core::TableWrite> writes;
  for (int game = 0; game < games; ++game) {
    result.at = noon + std::chrono::seconds(++games_played_);
    writes.push_back(archived(fmt::format("t{}", games_played_), {result}));
  }
  store.write(writes, noon);
}

std::optional<core::Profile> StoreTest::profile_of(const core::TokenHash& token, core::Instant now) {
  const auto answer = store.sign_in({token}, now).at(0);
  return answer ? std::optional(answer->profile) : std::nullopt;
}

std::optional<core::ArchivedGame> StoreTest::replay_of(const core::TableId& table) {
  const core::FoundTable found = store.find_table(table);
  const auto* game = std::get_if<core::ArchivedGame>(&found);
  return game != nullptr ? std::optional(*game) : std::nullopt;
}

void StoreTest::expect_totals_to_match_results() {
  EXPECT_EQ(ask("SELECT player, game, games, wins FROM totals ORDER BY 1, 2"),
            ask("SELECT player, game, count(*), sum(won) FROM results WHERE ranked = 1 AND won IS NOT NULL "
                "GROUP BY 1, 2 ORDER BY 1, 2"));
}

namespace {

const auto both_databases = ::testing::Values(Dialect::sqlite, Dialect::postgresql);

std::string database_name(const ::testing::TestParamInfo<Dialect>& tested) {
  return tested.param == Dialect::sqlite ? "sqlite" : "postgresql";
}

INSTANTIATE_TEST_SUITE_P(, BlankTest, both_databases, database_name);
INSTANTIATE_TEST_SUITE_P(, StoreTest, both_databases, database_name);

}  // namespace
}  // namespace weiqian::store::testing
