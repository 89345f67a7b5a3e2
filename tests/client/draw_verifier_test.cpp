#include "sdk/cpp/draw_verifier.hpp"

#include "tests/client/support/player.hpp"
#include "tests/support/played_tournament.hpp"

namespace weiqian::terminal {
namespace {

std::string verdict_on_draw(Json document) { return sdk::verify_draw(JsonValue(std::move(document))).text; }

}  // namespace

TEST(DrawVerifier, PassesATrueDrawAndFailsItWithAnySeatOrPlaceChanged) {
  for (const auto format : {tournament::Format::knockout, tournament::Format::swiss}) {
    const Json document = test::played_tournament({.format = format, .table_size = 2}, 5);
    ASSERT_THAT(verdict_on_draw(document), HasSubstr("Draw verified (rounds: 3,"));
    const Json leaves = document.flatten();
    for (const auto& [path, value] : leaves.items()) {
      Json forged = document;
      Json& leaf = forged[Json::json_pointer(path)];
      if (path.ends_with("/place") || path.ends_with("/rank") || path == "/round" || path == "/settings/table_size") {
        leaf = value.get<int>() + 1;
      } else if (path.ends_with("/advanced")) {
        leaf = value != true;
      } else if (path.find("/players/") != std::string::npos) {
        leaf = value == "p1" ? "p2" : "p1";
      } else if (path == "/secret" || path == "/commitment") {
        leaf = std::string(64, 'a');
      } else {
        continue;
      }
      EXPECT_THAT(verdict_on_draw(forged), HasSubstr("VERIFICATION FAILED")) << path;
    }
  }
}

TEST(DrawVerifier, AKnockoutMayGoOnOnlyWithThoseWhoWentThroughAndStayed) {
  Json document = test::played_tournament({.table_size = 2}, 8);
  Json overlooked = document;
  overlooked["entrants"].push_back("late");
  EXPECT_THAT(verdict_on_draw(overlooked), HasSubstr("in round 1, late should play, and is left out"));
  overlooked["withdrawn"].push_back("late");
  EXPECT_THAT(verdict_on_draw(overlooked), HasSubstr("Draw verified"));

  document["draw"][1]["byes"].push_back(document["draw"][0]["tables"][0]["players"][1]);
  EXPECT_THAT(verdict_on_draw(document), testing::ContainsRegex("in round 2, p. plays without having gone on"));
}

TEST(DrawVerifier, SaysWhatIsWrongWithADocumentThatCannotBeTrue) {
  const Json document = test::played_tournament({.table_size = 2}, 4);
  const auto patched = [&](const std::string& patch) { return verdict_on_draw(document.patch(json(patch).json())); };
  EXPECT_THAT(patched("[{'op':'remove','path':'/draw/1'},{'op':'replace','path':'/round','value':1}]"),
              HasSubstr("a round or its results are missing"));
  EXPECT_THAT(patched("[{'op':'remove','path':'/draw/0/tables/0/results'}]"),
              HasSubstr("before the last round's results"));
  EXPECT_THAT(patched("[{'op':'remove','path':'/draw/0/tables/0/results/1'}]"), HasSubstr("do not follow its scores"));
  EXPECT_THAT(patched("[{'op':'replace','path':'/draw/0/tables/0/results/1/score','value':99}]"),
              HasSubstr("do not follow its scores"));
  EXPECT_THAT(patched("[{'op':'remove','path':'/settings/table_size'}]"), HasSubstr("the settings make no sense"));
  EXPECT_THAT(patched("[{'op':'remove','path':'/secret'}]"), HasSubstr("only once the tournament has ended"));
}

}  // namespace weiqian::terminal
