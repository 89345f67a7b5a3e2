#include "games/kit/ruleset_file.hpp"
#include "games/thirteen/tests/rulesets.hpp"
#include "games/thirteen/tests/table.hpp"

namespace weiqian::games::thirteen {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string complaint_about(const std::string& file) {
  try {
    game().read_rules(file);
  } catch (const RulesetFault& complaint) {
    EXPECT_NE(complaint.cause().zh, "") << complaint.what();
    return complaint.what();
  }
  return "accepted";
}

TEST(RulesetFile, EachFaultIsNamedWithItsLine) {
  const std::initializer_list<std::pair<const char*, const char*>> faults{
      {"hands = 0", "line 4: `hands` must be a whole number from 1 to 20"},
      {"wheel = 'high'", "line 4: `wheel` must be one of lowest, second_highest"},
      {"front = 1", "line 4: `front` must be a table of keys and values"},
      {"[back]\nstraight_flush = 2", "line 5: `straight_flush` must be a whole number from 3 to 100"},
      {"[front]\npays = 1\nflush = 2", "line 6: `flush` is not a known key; here they are pays, pair, three_of_a_kind"},
      {"[back]\npays = 3\nstraight_flush = 2", "line 6: `straight_flush` must be a whole number from 3 to 100"},
      {"[back]\npays = 1\nfour_of_a_kind = 4",
       "line 6: `four_of_a_kind` pays more than `straight_flush`, which beats it; give `straight_flush` at least 4"},
      {"shot = { times = 1.5 }", "line 4: `times` must be a whole number from 1 to 4"},
      {"home_run = { add = 3 }", "line 4: `add` is not a known key; here they are times, plus"},
      {"naturals = [\n{ id = 'dragon', pays = 1 },\n{ id = 'dragon', pays = 2 }]", "line 6: `id` repeats dragon"},
      {"naturals = [{ id = 'dragon' }]", "line 4: `naturals` needs `pays`"}};
  for (const auto& [lines, complaint] : faults) EXPECT_EQ(complaint_about(house_file(lines)), complaint);
  EXPECT_EQ(complaint_about("format = 1\nid = 'a'\nname = 'A'\nhands = 2"), "line 4: `hands` needs `format = 2`");
}

TEST(RulesetFile, ARowThatOmitsItsPayPaysAsInStandard) {
  const auto book = [](const char* rows) { return game().read_rules(house_file(rows))->book(); };
  EXPECT_EQ(book("front = { three_of_a_kind = 3 }\nback = { straight_flush = 5 }"),
            book("front = { pays = 1, three_of_a_kind = 3 }\nback = { pays = 3, straight_flush = 5 }"));
}

TEST(RulesetFile, SetsTheLengthOfAGame) {
  const auto rules = game().read_rules(house_file("hands = 6"));
  Playthrough table({rules, Mode::solo, 2, rules->read_options(Json::object())}, Secret{});
  table.start({"", ""});
  int moves = 0;
  for (; !table.result(); ++moves) {
    const Seat seat = table.match().awaited().seats.front();
    table.play(SeatSet::only(seat), table.match().bot_move(seat).work_out());
  }
  EXPECT_EQ(moves, 12);
}

TEST(RulesetFile, WritesItsOwnRuleBookAndReport) {
  const auto house = game().read_rules(house_file("hands = 6\nshot = { plus = 3 }\nnaturals = []"));
  EXPECT_THAT(house->book().dump(),
              AllOf(HasSubstr("a game is 6 hands"), HasSubstr("the loser owes goes up by 3 points"),
                    Not(HasSubstr("Home run")), Not(HasSubstr("A natural"))));
  EXPECT_THAT(house->report(), ::testing::ContainsRegex("Shot +x1 \\+3"));
  const Json& fujian = bundled_rules("fujian")->book();
  EXPECT_EQ(fujian["rows"][0]["bonuses"], Json::parse(R"([{"kind": "three_of_a_kind", "pays": 3}])"));
  EXPECT_THAT(fujian.dump(), AllOf(HasSubstr("second highest straight"), HasSubstr("全垒打")));
  EXPECT_THAT(bundled_rules("two_four")->book().dump(), HasSubstr("all three rows, which is 4 points"));
}

TEST(RulesetFile, FujianListsEveryNaturalWithATrueExample) {
  const Ruleset fujian = bundled_ruleset("fujian");
  const Json& naturals = bundled_rules("fujian")->book()["naturals"];
  ASSERT_EQ(naturals.size(), names_of(Natural{}).size());
  for (const Json& natural : naturals) {
    std::string example;
    for (const Json& card : natural["example"]) example += card.get<std::string>() + " ";
    EXPECT_EQ(fujian.find_natural(hand_of(example)), from_name<Natural>(natural["id"].get<std::string>())) << example;
  }
}

}  // namespace
}  // namespace weiqian::games::thirteen
