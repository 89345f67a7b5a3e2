// The generator's check of a tournament notices each way in which a server could differ from what its players saw.

#include "loadtest/tournament/audit.hpp"

#include <gmock/gmock.h>

#include "tests/support/played_tournament.hpp"

namespace weiqian::load {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

/// One final of three, in which each saw what the draw says.
struct AuditTest : testing::Test {
  AuditTest() {
    for (int rank = 1; const Json& player : document["draw"][0]["tables"][0]["players"]) {
      standings.push_back({{"rank", rank}, {"player", player}, {"score", -rank}});
      EntrantLog& log = entrants.emplace_back(EntrantLog{player.get<std::string>()});
      log.tables["t_0"] = {.round = 1, .seat = entrants.size() - 1, .score_and_rank = std::pair(-rank, rank)};
      log.last_news = news(rank, -rank);
      ++rank;
    }
  }

  std::string news(int rank, int score) const {
    return Json{{"commitment", document["commitment"]}, {"you", {{"rank", rank}, {"score", score}}}}.dump();
  }
  std::map<std::string, std::uint64_t> errors(bool may_have_missed = false) const {
    RunStats stats;
    audit_tournament(sdk::JsonValue(document), sdk::JsonValue(standings).items(), entrants, may_have_missed, stats);
    return stats.errors;
  }
  void expect_error(const std::string& words) const { EXPECT_THAT(errors(), ElementsAre(Key(HasSubstr(words)))); }

  Json document = test::played_tournament({.table_size = 3}, 3);
  Json standings;
  std::vector<EntrantLog> entrants;
};

TEST_F(AuditTest, StandingsThatTheResultsDoNotGive) {
  EXPECT_THAT(errors(), IsEmpty());
  standings[0]["player"].swap(standings[1]["player"]);
  expect_error("do not follow from the results");
  standings.erase(2);
  expect_error("do not list each entrant");
}

TEST_F(AuditTest, APlaceThatWasToldWrongly) {
  entrants[2].last_news = news(2, -3);
  expect_error("was told another place");
}

TEST_F(AuditTest, AResultOrASeatThatWasSeenOtherwise) {
  TableSeen& seen = entrants[1].tables["t_0"];
  seen.score_and_rank = {7, 2};
  expect_error("a result differs");
  seen.left = true;
  expect_error("a result differs");
  seen.seat = 0;
  expect_error("sat elsewhere");
}

TEST_F(AuditTest, OnlyARestartExcusesAGameThatWasNotSeenAndNothingOneTooMany) {
  entrants[0].tables.clear();
  expect_error("never saw the table");
  EXPECT_THAT(errors(true), IsEmpty());
  entrants[0].tables["t_other"] = {};
  EXPECT_THAT(errors(true), ElementsAre(Key(HasSubstr("not in the draw"))));
}

TEST_F(AuditTest, AnotherFieldCommitmentOrSecret) {
  entrants[0].player = "stranger";
  expect_error("not those who entered");
  entrants[0].last_news = R"({"commitment":"other"})";
  expect_error("another commitment");
  document["secret"] = std::string(64, '0');
  expect_error("the secret does not match");
}

}  // namespace
}  // namespace weiqian::load
