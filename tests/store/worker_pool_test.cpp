// The store as a server runs it: with its data directory, its lanes and its background threads.

#include "server/workers/worker_pool.hpp"

#include <fstream>
#include <future>

#include "server/store/data_directory.hpp"
#include "server/store/repositories/control_events.hpp"
#include "server/store/wall_clock.hpp"
#include "tests/store/support/store_test.hpp"
#include "tests/store/support/test_postgres.hpp"

namespace weiqian::store::testing {
namespace {

namespace fs = std::filesystem;
using core::Lane;
using workers::Completion;
using workers::Report;
using workers::WorkerPool;
using Work = std::function<void(core::Stores&)>;

constexpr core::Instant long_ago{};

/// Stands in for the server's loop.
class Running {
 public:
  explicit Running(const Options& options, workers::LaneLimits limits = {})
      : pool_(options, limits, [this](const Report& report) { take(report); }) {}

  WorkerPool* operator->() { return &pool_; }

  std::future<bool> submit(
      Lane lane, Work work = [](core::Stores&) {}, std::string_view owner = {}) {
    const auto outcome = std::make_shared<std::promise<bool>>();
    pool_.submit(lane, owner, std::move(work), [outcome](bool succeeded) { outcome->set_value(succeeded); });
    return outcome->get_future();
  }

  std::future<bool> write(const core::TableWrite& table) {
    return submit(Lane::journal, [table](core::Stores& stores) { stores.tables.write({table}, noon); });
  }

  template <typename News>
  std::vector<News> heard() {
    const std::scoped_lock lock(mutex_);
    std::vector<News> found;
    for (const core::ControlEvent& event : events_) {
      if (const auto* news = std::get_if<News>(&event)) found.push_back(*news);
    }
    return found;
  }

 private:
  void take(const Report& report) {
    if (const auto* completion = std::get_if<Completion>(&report)) return completion->done(completion->succeeded);
    const std::scoped_lock lock(mutex_);
    events_.push_back(std::get<core::ControlEvent>(report));
  }

  std::mutex mutex_;
  std::vector<core::ControlEvent> events_;
  WorkerPool pool_;
};

Work wait_for(std::promise<void>& gate) {
  return [opened = gate.get_future().share()](core::Stores&) { opened.wait(); };
}

TEST_P(StoreTest, LanesWorkSideBySideAndTheirWorkOutlivesThem) {
  {
    Running running(options);
    ASSERT_TRUE(running.write(opened("live", "12")).get());
    in_parallel(4, [&](int number) {
      for (int round = 0; round < 10; ++round) {
        const std::string id = std::to_string(number * 10 + round);
        EXPECT_TRUE(running.submit(Lane::players,
                                   [&](auto& own) {
                                     own.players.add_guests({{id, id, id}}, noon);
                                   })
                        .get());
        EXPECT_TRUE(running.write(archived(id, {result_of(0, "ann", true), result_of(1, id, false)})).get());
        EXPECT_TRUE(running.submit(Lane::reads, [&](auto& own) { std::get<2>(own.tables.find_table(id)); }).get());
      }
    });
    ASSERT_TRUE(eventually([&] { return running->status().backend.spool_entries == 0; }));
    EXPECT_EQ(running->status().lanes[0].succeeded, 41U);
  }
  EXPECT_EQ(totals_of("ann").wins, 40);
  expect_totals_to_match_results();
  EXPECT_EQ(Running(options)->reopen_tables().at(0).moves, "12");
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(BlankTest, AFullLaneRefusesAtOnceAndHoldsUpNoOther) {
  Running running(options, {.depth = 2, .patience = 1h});
  std::promise<void> gate;
  auto first = running.submit(Lane::reads, wait_for(gate));
  auto second = running.submit(Lane::reads, [](core::Stores&) { throw core::StoreError("no luck"); });
  EXPECT_FALSE(running.submit(Lane::reads).get());
  EXPECT_TRUE(running.write(opened("t")).get());
  gate.set_value();
  EXPECT_TRUE(first.get());
  EXPECT_FALSE(second.get());
  EXPECT_TRUE(running.submit(Lane::reads).get());
  EXPECT_EQ(running->status().lanes[static_cast<std::size_t>(Lane::reads)].failed, 2U);
  EXPECT_THAT(logged(), ElementsAre("limit reached: max-store-backlog, in the reads lane",
                                    "a job in the reads lane failed: no luck"));
}

TEST_P(BlankTest, AddressesTakeTurnsInALane) {
  Running running(options, {.patience = 1h});
  std::promise<void> gate;
  std::string order;
  std::vector<std::future<bool>> jobs;
  jobs.push_back(running.submit(Lane::reads, wait_for(gate)));
  for (const char* owner : {"a", "a", "a", "b"}) {
    jobs.push_back(running.submit(
        Lane::reads, [&order, owner](core::Stores&) { order += owner; }, owner));
  }
  gate.set_value();
  for (auto& job : jobs) job.wait();
  EXPECT_EQ(order, "abaa");
}

TEST_P(BlankTest, OnlyTheJournalRunsJobsThatHaveWaitedTooLong) {
  Running running(options, {.patience = -1ms});
  EXPECT_FALSE(running.submit(Lane::players, [](core::Stores&) { ADD_FAILURE(); }).get());
  EXPECT_TRUE(running.submit(Lane::journal).get());
}

TEST_P(StoreTest, AServerHearsEachNewControlEventOnceAndInOrder) {
  Running running(options);
  ASSERT_TRUE(running.write(opened("t")).get());
  execute("INSERT INTO bulletins (kind, player, body, origin, posted_at) VALUES ('of a later release', '', '', 0, 0)");
  for (const char* text : {"one", "two"}) send_notice(admin, text, wall_clock());
  order_end(admin, {"t"});
  ASSERT_TRUE(eventually([&] {
    return running.heard<core::control::Notice>().size() >= 2 && !running.heard<core::control::EndTable>().empty();
  }));
  const auto says = [](const char* text) { return ::testing::Field(&core::control::Notice::text, text); };
  EXPECT_THAT(running.heard<core::control::Notice>(), ElementsAre(says("one"), says("two")));
}

TEST_P(StoreTest, OrdersAboutPlayersWaitForTheNextServerAndNoLonger) {
  ban(admin, "ann", "", long_ago);
  send_notice(admin, "nobody is there to read this", long_ago);
  for (const std::size_t expected : {1U, 0U}) {
    Running running(options);
    EXPECT_EQ(running.heard<core::control::Removed>().size(), expected);
    EXPECT_THAT(running.heard<core::control::Notice>(), IsEmpty());
  }
}

TEST_P(BlankTest, ADataDirectoryIsPrivateAndServesOneServer) {
  Options own = options;
  own.data_directory /= "new/数据 ?#%";
  {
    const Running first(own);
    EXPECT_THAT(refusal_of([&] { const Running second(own); }), HasSubstr("is in use by another server"));
    for (const auto& entry : fs::recursive_directory_iterator(options.data_directory / "new")) {
      EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry.path();
    }
  }
  EXPECT_NO_THROW(const Running next(own));
}

TEST_P(BlankTest, ADamagedFileIsRefusedAndLeftAsItIs) {
  Options own = options;
  fs::create_directory(own.data_directory /= "damaged");
  const fs::path file = own.data_directory / (on_postgres() ? spool_file : database_file);
  std::ofstream(file) << std::string(5000, 'x');
  EXPECT_THAT(refusal_of([&] { const Running running(own); }), HasSubstr("restore it from a backup"));
  EXPECT_EQ(fs::file_size(file), 5000U);
  own.data_directory = file;
  EXPECT_THAT(refusal_of([&] { const Running running(own); }), HasSubstr("cannot write " + file.string()));
}

TEST_P(BlankTest, ATornLastCommitIsLeftOut) {
  auto running = std::make_unique<Running>(options);
  ASSERT_TRUE(running->write(opened("t", "kept")).get());
  ASSERT_TRUE(running->write(moved("t", 4, " and torn")).get());
  Options crashed = options;
  fs::create_directory(crashed.data_directory /= "crashed");
  const std::string name = on_postgres() ? spool_file : database_file;
  for (const std::string& file : {name, name + "-wal"}) fs::copy(options.data_directory / file, crashed.data_directory);
  running.reset();
  const fs::path log = crashed.data_directory / (name + "-wal");
  fs::resize_file(log, fs::file_size(log) - 100);
  EXPECT_EQ(Running(crashed)->reopen_tables().at(0).moves, "kept");
}

TEST(Watchdog, EndsACallToAFrozenPostgresAndTheNextOneReconnects) {
  PostgresLink link(postgres_url(), Options().log);
  PostgresDatabase database(link, {.connect_timeout = 60s, .statement_timeout = 2s});
  database.run("SELECT 1");
  control_postgres("freeze");
  EXPECT_THAT(refusal_of([&] { database.run("SELECT 1"); }), HasSubstr("it does not answer"));
  control_postgres("thaw");
  EXPECT_EQ(database.run("SELECT 1").size(), 1U);
}

TEST(Watchdog, ATransactionDoesNotCarryOnOverANewConnection) {
  PostgresLink link(postgres_url(), Options().log);
  PostgresDatabase database(link, {.connect_timeout = 60s});
  Transaction transaction(database);
  EXPECT_THROW(database.run("SELECT pg_terminate_backend(pg_backend_pid())"), core::StoreError);
  EXPECT_THROW(database.run("SELECT 1"), core::StoreError);
  EXPECT_THROW(transaction.commit(), core::StoreError);
}

}  // namespace
}  // namespace weiqian::store::testing
