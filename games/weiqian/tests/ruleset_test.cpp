#include <gmock/gmock.h>

#include "games/kit/ruleset_file.hpp"
#include "games/weiqian/tests/support.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string complaint_about(const std::string& source) {
  try {
    game().read_rules(source);
  } catch (const RulesetFault& error) {
    EXPECT_NE(error.cause().zh, "") << error.what();
    return error.what();
  }
  return "no complaint";
}

/// Changes `dali`, and expects a complaint about the changed line.
void expect_complaint(std::string_view from, std::string_view to, const std::string& problem) {
  const std::string& source = bundled()->source();
  const auto line = std::ranges::count(source.substr(0, source.find(from)), '\n') + 1;
  EXPECT_THAT(complaint_about(dali_with(from, to)),
              AllOf(StartsWith("line " + std::to_string(line) + ": "), HasSubstr(problem)));
}

std::string tiny_ruleset(const std::string& rest) {
  return "format = 1\nid = 'tiny'\nname = '小村'\nthresholds = {2=0,3=0,4=0,5=0,6=0,7=0,8=0,9=0,10=0,11=0}\n" + rest;
}

TEST(RulesetFile, ReadsTheSameHoweverItWasSaved) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : bundled()->source()) saved += c == '\n' ? line_end : std::string(1, c);
    EXPECT_EQ(game().read_rules(saved)->hash(), bundled()->hash());
    EXPECT_EQ(game().read_rules(saved)->source(), bundled()->source());
  }
}

TEST(RulesetFile, SaysWhatIsWrongWithTheWholeFile) {
  EXPECT_THAT(complaint_about(std::string("\xFF\xFE"
                                          "f\0o\0",
                                          6)),
              HasSubstr("save it as UTF-8"));
  EXPECT_EQ(complaint_about(""), "the file needs `format`");
  const std::string full = bundled()->source() + std::string(ruleset_max_bytes - bundled()->source().size(), ' ');
  EXPECT_EQ(complaint_about(full), "no complaint");
  EXPECT_EQ(complaint_about(full + " "), "the file is longer than 32768 bytes");
  std::string deep_key = "a";
  for (int depth = 0; depth < 15000; ++depth) deep_key += ".a";
  EXPECT_THAT(complaint_about(deep_key + " = 1"), HasSubstr("more than 1000 full stops"));
}

TEST(RulesetFile, NamesTheLineAtFault) {
  expect_complaint("format = 1", "format = 2", "newer than this program");
  expect_complaint(R"(game = "weiqian")", R"(game = "chess")", "must be weiqian");
  expect_complaint(R"(id = "dali")", R"(id = "../x")", "must be 1 to 32 of a-z");
  expect_complaint("sticks = 2", "stiks = 2", "`stiks` is not a known key");
  expect_complaint("sticks = 2", "sticks = 0", "`sticks` must be a whole number from 1 to 255");
  expect_complaint("sticks = 2", R"(sticks = "2")", "`sticks` must be a whole number");
  expect_complaint("sticks = 2", "sticks = = 2", "");
  expect_complaint(R"(id = "tiger")", R"(id = "lion")", "repeats `lion`");
  expect_complaint(R"(animal = "dog")", R"(animal = "cat")", "`cat`, which is no animal's id");
  expect_complaint(R"(["1111"])", R"(["1117"])", "patterns of one to six");
  expect_complaint(R"(["1111"])", R"(["1111 bbb"])", "patterns of one to six");
  expect_complaint(R"(["1111"])", R"(["11 11"])", "which no throw shows");
  expect_complaint(R"(standing = "kin")", R"(standing = "old")", "must be one of attested, kin, filled, house");
  expect_complaint(R"(outcome = "sweep")", R"(outcome = "catch")", "must be sweep or grand_slam");
  expect_complaint("more_than = 264", "more_than = 528", "from 0 to 527");
  expect_complaint("11 = {", "12 = {", "`12` is not a known key");
  expect_complaint("[[animals]]\nid = \"lion\"\n", "[[animals]]\n", "`animals` needs `id`");
  expect_complaint("老狮子", "\xC0\xCF\xCA\xA8", "save it as UTF-8");
}

TEST(RulesetFile, KeepsControlCharactersOutOfNamesAndComplaints) {
  expect_complaint(R"(en = "Lion")", R"(en = "\u001b[2J")", "`en`");
  expect_complaint("sticks = 2", R"("\u001b\u009b\n" = 2)", "`???` is not a known key");
}

TEST(RulesetFile, NeedsOnlyAnimalsAndThresholds) {
  const auto rules =
      game().read_rules(tiny_ruleset("animals = [{id='ox', name='牛', sticks=3, columns=1, shows=[' XX  x']}]"));
  EXPECT_EQ(rules->name().en, "小村");
  EXPECT_EQ(rules->book()["animals"][0]["odds"], outcome_count - 720 - 6);
  EXPECT_EQ(rules->book()["animals"][0]["standing"], "house");
  EXPECT_EQ(rules->book()["chances"], Json::array());
}

TEST(RulesetFile, RefusesAnAnimalThatOnlyASpecialThrowShows) {
  expect_complaint(R"(shows = ["44"]
standing = "attested"

[[animals]])",
                   R"(shows = ["444444"]
[[animals]])",
                   "never end: with only rabbit left");
}

TEST(RulesetFile, RefusesAChanceThatNoSecondThrowCanCatch) {
  // The chance takes the owl's only throw, and the only second throw that would catch is a grand slam instead.
  const std::string rules = R"(
    second_throw = {shows=['123456']}
    slam_chance = {animal='owl', shows=['123456']}
    animals = [{id='owl', name='Owl', sticks=1, columns=1, shows=['123456']}]
  )";
  EXPECT_THAT(complaint_about(tiny_ruleset(rules)), HasSubstr("with only owl left"));
}

TEST(RulesetFile, RefusesGamesThatWouldLastForDays) {
  EXPECT_THAT(complaint_about(tiny_ruleset("animals = [{id='ox', name='Ox', sticks=4, columns=1, shows=['44444']}]")),
              StartsWith("line 5: `shows` is too rare: these sticks would take about 6020 throws"));
}

}  // namespace
}  // namespace weiqian::games::dice
