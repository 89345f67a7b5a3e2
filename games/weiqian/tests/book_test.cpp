#include <gmock/gmock.h>

#include "games/weiqian/rules/judge.hpp"
#include "games/weiqian/rules/report.hpp"
#include "games/weiqian/rules/wording.hpp"
#include "games/weiqian/tests/support.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

using ::testing::HasSubstr;

Json column_of(const Json& rows, const char* key) {
  Json column = Json::array();
  for (const Json& row : rows) column.push_back(row.at(key));
  return column;
}

std::string worded(std::string_view pattern) {
  const Text words = in_words(Throws({Pattern::parse(pattern).value()}));
  return words.en + " / " + words.zh;
}

TEST(RuleBook, GivesThePublishedOddsAndStandings) {
  const Json& book = bundled()->book();
  EXPECT_EQ(column_of(book["animals"], "odds"), Json({30, 525, 720, 1100, 375, 1500, 3040, 4800, 8760, 16200}));
  EXPECT_EQ(column_of(book["animals"], "sticks"), Json({1, 2, 1, 4, 2, 4, 8, 16, 32, 64}));
  EXPECT_EQ(column_of(book["animals"], "columns"), Json({64, 32, 16, 16, 12, 10, 8, 4, 2, 1}));
  EXPECT_EQ(column_of(book["animals"], "standing"),
            Json({"kin", "kin", "kin", "filled", "attested", "filled", "attested", "filled", "attested", "attested"}));
  EXPECT_EQ(column_of(book["chances"], "odds"), Json({720, 8835, 2400, 2500, 3600, 5100, 2500, 9880, 12600}));
  EXPECT_EQ(book["odds"], Json({{"miss", 9600}, {"sweep", 5}, {"grand_slam", 1}, {"second_throw", 31030}}));
  EXPECT_EQ(book["thresholds"][9], Json({{"seats", 11}, {"more_than", 48}, {"standing", "filled"}}));
}

TEST(RuleBook, EveryExampleDoesWhatItsRowSays) {
  for (const Json& row : bundled()->book()["animals"]) {
    const Verdict verdict = judge_first(dali(), dali().all_sticks().kinds(), Combination(row["example"].get<Dice>()));
    EXPECT_EQ(verdict.animal, animal_of(row["id"].get<std::string>()));
  }
  for (const Json& row : bundled()->book()["chances"]) {
    const Animals alone = Animals().set(animal_of(row["animal"].get<std::string>()));
    EXPECT_EQ(judge_first(dali(), alone, Combination(row["example"].get<Dice>())).outcome, Outcome::chance);
  }
}

TEST(RuleBook, FollowsAnEditedRuleset) {
  const auto rules = game().read_rules(dali_with(R"(["44444"])", R"(["xxxxx"])"));
  EXPECT_EQ(rules->book()["animals"][0]["odds"], 180);
  EXPECT_EQ(rules->book()["animals"][0]["shows"]["en"], "five alike");
  EXPECT_THAT(game().read_rules(dali_with("sticks = 64", "sticks = 60"))->book()["sections"].dump(),
              HasSubstr("lie 130 bamboo sticks"));
}

TEST(RuleBook, PutsPatternsIntoWords) {
  EXPECT_EQ(worded("4"), "one 4 / 一个4");
  EXPECT_EQ(worded("44 bb bb"), "two 4s and two black pairs / 两个4加两对黑点");
  EXPECT_EQ(worded("nnn nn"), "a triple and a pair (not 4s) / 一组三同加一对（4不算）");
  EXPECT_EQ(worded("nn 11"), "a pair (not 4s) and two 1s / 一对（4不算）加两个1");
  EXPECT_EQ(worded("bbbb"), "four of one black face / 四个相同的黑点");
  EXPECT_EQ(worded("b b b"), "three different black faces / 三种黑点");
  EXPECT_EQ(worded("23456"), "2-3-4-5-6 / 2-3-4-5-6");
}

TEST(RuleBook, GivesEachPatternAsGroupsAndACall) {
  const Json& book = bundled()->book();
  EXPECT_EQ(book["animals"][7]["patterns"], Json::parse(R"([{
    "name": {"en": "a triple and a pair", "zh": "三同加一对"},
    "groups": [{"count": 3, "faces": [1, 2, 3, 5, 6]}, {"count": 2, "faces": [1, 2, 3, 5, 6]}]}])"));
  EXPECT_EQ(book["animals"][3]["patterns"][0]["name"]["zh"], "两组三同");
  EXPECT_EQ(column_of(book["specials"], "outcome"), Json({"grand_slam", "sweep", "sweep"}));
  EXPECT_EQ(column_of(book["specials"], "odds"), Json({1, 4, 1}));
  EXPECT_EQ(book["second_throw"]["patterns"][0]["name"]["en"], "one 4");
  EXPECT_EQ(book["chances"][0]["slam"], true);
  EXPECT_FALSE(book["chances"][1].contains("slam"));
}

TEST(RuleBook, OpensOnHowToPlayAndQuotesEachTermWhereItFirstStands) {
  const Json& sections = bundled()->book()["sections"];
  EXPECT_EQ(column_of(sections, "id"), Json({"play", "throws", "phases", "specials", "order", "sources"}));
  std::string prose;
  for (const Json& section : sections) {
    for (const Json& rule : section["rules"]) prose += rule["text"]["zh"].get<std::string>();
  }
  const std::string quote = "“";
  for (const char* term : {"落空", "门槛", "一对", "三同", "正掷", "分掷", "机会", "补掷", "悔掷", "头名"}) {
    EXPECT_EQ(prose.find(quote + term), prose.find(term) - quote.size()) << term;
  }
}

TEST(Report, GivesOddsAndThePublishedGameLength) {
  const std::string report = bundled()->report();
  EXPECT_THAT(report, HasSubstr("134 sticks, 528 columns"));
  EXPECT_THAT(report, HasSubstr("lion           1      64     30     30   3120  five 4s\n"));
  EXPECT_THAT(report, HasSubstr("Mean game length: 215 throws"));
  EXPECT_THAT(report, HasSubstr("97% reached the split phase"));
}

TEST(ShortRuleset, IsAQuarterAsLongAndMarkedAsOurOwn) {
  EXPECT_EQ(bundled(1)->id(), "short");
  EXPECT_NEAR(measure_length(read_ruleset(Entry::parse(bundled(1)->source())), 200'000).mean_throws, 215.0 / 4, 3);
  for (const char* table : {"animals", "chances", "thresholds"}) {
    for (const Json& row : bundled(1)->book()[table]) EXPECT_EQ(row["standing"], "house");
  }
  EXPECT_THAT(bundled(1)->book()["sections"].dump(), HasSubstr("a house variant, not the traditional game"));
}

}  // namespace
}  // namespace weiqian::games::dice
