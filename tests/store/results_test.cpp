#include <random>

#include "server/store/sql/errors.hpp"
#include "tests/store/support/store_test.hpp"

namespace weiqian::store::testing {
namespace {

/// Its first commit fails, either before or after it has taken effect. The caller cannot tell which.
class DoubtfulDatabase final : public Database {
 public:
  DoubtfulDatabase(std::unique_ptr<Database> real, bool takes_effect)
      : real_(std::move(real)), takes_effect_(takes_effect) {}

  Dialect dialect() const override { return real_->dialect(); }
  void run_script(const std::string& sql) override { real_->run_script(sql); }

 private:
  Rows execute(const Batch* batch, std::string_view sql, const Row& parameters) override {
    return batch != nullptr ? real_->run(*batch, sql, parameters) : real_->run(sql, parameters);
  }
  void begin() override { transaction_.emplace(*real_); }
  void commit() override {
    if (failed_ || takes_effect_) transaction_->commit();
    if (!std::exchange(failed_, true)) throw Unreachable("no answer to COMMIT");
  }
  void roll_back() noexcept override { transaction_.reset(); }

  std::unique_ptr<Database> real_;
  bool takes_effect_;
  bool failed_ = false;
  std::optional<Transaction> transaction_;
};

TEST_P(StoreTest, AResultCountsOnceEvenIfOneWriteRepeatsIt) {
  store.write({ann_beats_bob("t"), ann_beats_bob("t")}, noon);
  EXPECT_EQ(totals_of("ann"), (core::Totals{1, 1, 0}));
  EXPECT_THAT(logged_tables(store), ElementsAre("t"));
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(StoreTest, ACommitOfUnknownOutcomeCountsOnceWhenRetried) {
  for (const bool takes_effect : {true, false}) {
    SqlStore doubtful(std::make_unique<DoubtfulDatabase>(connect(), takes_effect), options.log);
    const std::int64_t before = totals_of("ann").wins;
    const core::TableWrite write = ann_beats_bob(takes_effect ? "landed" : "lost");
    EXPECT_THROW(doubtful.write({write}, noon), Unreachable);
    EXPECT_EQ(totals_of("ann").wins, before + (takes_effect ? 1 : 0));
    doubtful.write({write}, noon);
    EXPECT_EQ(totals_of("ann").wins, before + 1);
  }
  EXPECT_THAT(logged_tables(store), ElementsAre("landed", "lost"));
  expect_totals_to_match_results();
}

TEST_P(StoreTest, TotalsEqualTheResultsWhenWritersRace) {
  const Texts people{"ann", "bob", "cai", "dan", "gone"};
  for (const std::string& id : people) add_account(id);
  std::vector<core::TableWrite> games;
  std::mt19937 random(7);
  for (std::size_t game = 0; game < 60; ++game) {
    games.push_back(archived(std::to_string(game), {result_of(0, people[game % 5], random() % 2 == 0),
                                                    result_of(1, people[(game + 1 + random() % 4) % 5], false)}));
  }
  in_parallel(3, [&](int number) {
    SqlStore own(connect(), options.log);
    std::vector<core::TableWrite> order = games;
    std::shuffle(order.begin(), order.end(), std::mt19937(static_cast<unsigned>(number)));
    for (auto next = order.begin(); next != order.end(); next += 4) {
      own.write({next, next + 4}, noon);
      if (number == 0 && next == order.begin() + 8) own.delete_player("gone");
    }
  });
  const auto by_gone = std::ranges::count_if(
      games, [](const auto& game) { return game.results[0].player == "gone" || game.results[1].player == "gone"; });
  EXPECT_THAT(ask("SELECT count(*) FROM results"), ElementsAre(std::to_string(120 - by_gone)));
  expect_totals_to_match_results();
  EXPECT_THAT(logged(), IsEmpty());
}

TEST_P(StoreTest, PruningReplaysKeepsResultsAndTotals) {
  play(520, result_of(0, "ann", true));  // More than one transaction takes.
  store.write({ann_beats_bob("recent")}, noon + 1h);
  EXPECT_EQ(prune_replays(admin, noon + 1h), 520);
  EXPECT_THAT(ask("SELECT id FROM replays"), ElementsAre("recent"));
  EXPECT_EQ(totals_of("ann").wins, 521);
  EXPECT_FALSE(store.history("ann", {}, {.limit = 1}).value().entries.at(0).has_replay);
  expect_totals_to_match_results();
}

}  // namespace
}  // namespace weiqian::store::testing
