#include "games/kit/registry.hpp"

#include <gmock/gmock.h>

#include "games/kit/ruleset_file.hpp"
#include "protocol/json/values.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::games {
namespace {

class PaperRules final : public Rules {
 public:
  using Rules::Rules;
  std::unique_ptr<Match> open(const Setup& /*setup*/) const override { throw std::logic_error("it is never played"); }
  const Json& book() const override { throw std::logic_error("it has no book"); }
};

Game::Definition paper_game(std::string_view id = "paper") {
  static constexpr std::array files{EmbeddedFile{"plain.toml", "format = 1\nid = 'plain'\nname = 'Plain'"}};
  return {.id = id,
          .name = {"Paper", "纸"},
          .moves = {"fold"},
          .seats = {{Mode::solo, {3, 4}}},
          .default_solo_bots = 2,
          .options = {{"size", {"Size", "大小"}, {{"a4", {"A4", "A4"}}, {"a5", {"A5", "A5"}}}}},
          .endings = {{"torn"}},
          .read_rules = make_rules<PaperRules>,
          .files = files};
}

/// What a registry says to the paper game, changed so, beside a game called `first`.
std::string verdict_on(void (*change)(Game::Definition&)) {
  Game::Definition definition = paper_game();
  change(definition);
  const Game first(paper_game("first"));
  const Game second(std::move(definition));
  try {
    const Registry registry(std::array{&first, &second});
    return "accepted";
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

TEST(Registry, RefusesCollisionsAndGamesThatCannotBeServed) {
  using ::testing::HasSubstr;
  using D = Game::Definition&;
  EXPECT_EQ(verdict_on([](D) {}), "accepted");
  EXPECT_EQ(verdict_on([](D game) { game.id = "first"; }), "two games are `first`");
  EXPECT_THAT(verdict_on([](D game) { game.id = "Paper game"; }), HasSubstr("needs an id"));
  EXPECT_THAT(verdict_on([](D game) { game.moves = {"fold", "leave"}; }), HasSubstr("server's requests: leave"));
  EXPECT_THAT(verdict_on([](D game) { game.moves = {"halt"}; }), HasSubstr("word of the record: halt"));
  EXPECT_THAT(verdict_on([](D game) { game.endings = {{"expired"}}; }), HasSubstr("reasons: expired"));
  EXPECT_THAT(verdict_on([](D game) {
                game.reasons = {{ErrorCode::not_allowed, "not_host"}};
              }),
              HasSubstr("server's: not_host"));
  EXPECT_THAT(verdict_on([](D game) { game.endings = {{"quit"}}; }), HasSubstr("reasons: quit"));
  EXPECT_THAT(verdict_on([](D game) { game.engine = 0; }), HasSubstr("engines from 1"));
  EXPECT_THAT(verdict_on([](D game) { game.files = {}; }), HasSubstr("has no ruleset"));
  EXPECT_THAT(verdict_on([](D game) { game.options[0].values = {}; }), HasSubstr("no value for size"));
  EXPECT_THAT(verdict_on([](D game) { game.seats[Mode::local] = {2, 17}; }), HasSubstr("2 to 16 in the mode local"));
  EXPECT_THAT(verdict_on([](D game) { game.default_solo_bots = 1; }), HasSubstr("default_solo_bots"));
  EXPECT_THROW(Registry({}), std::invalid_argument);
}

TEST(Registry, KnowsOnlyTheGamesThatItWasGiven) {
  const Game game(paper_game());
  const Registry registry(std::array{&game});
  EXPECT_TRUE(registry.is_move("fold"));
  EXPECT_FALSE(registry.is_move("roll"));
  EXPECT_EQ(registry.find_game("weiqian"), nullptr);
  EXPECT_EQ(registry.endings().back().name, "torn");
  EXPECT_THAT([&] { registry.read("game = 'weiqian'"); },
              ::testing::ThrowsMessage<BadRules>("line 1: `game` must be one of paper"));
}

TEST(Registry, ListsInItsCatalogTheOptionsThatRulesRead) {
  const Game game(paper_game());
  Registry registry(std::array{&game});
  registry.add(registry.read("format = 1\nid = 'club'\nname = 'Club'"));
  EXPECT_EQ(registry.catalog(), Json::parse(R"([{
    "id": "paper", "name": {"en": "Paper", "zh": "纸"}, "moves": ["fold"],
    "modes": {"solo": {"min_seats": 3, "max_seats": 4}}, "default_bots": 2, "takes_skill": false,
    "options": [{"id": "size", "name": {"en": "Size", "zh": "大小"}, "default": "a4",
                 "values": [{"id": "a4", "name": {"en": "A4", "zh": "A4"}}, {"id": "a5", "name": {"en": "A5", "zh": "A5"}}]}],
    "rulesets": [{"id": "plain", "name": {"en": "Plain", "zh": "Plain"}}, {"id": "club", "name": {"en": "Club", "zh": "Club"}}]
  }])"));
  const Rules& rules = *registry.rulesets().front();
  EXPECT_EQ(rules.read_options(Json::object()), R"({"size":"a4"})");
  EXPECT_EQ(rules.read_options({{"size", "a5"}, {"absent", nullptr}}), R"({"size":"a5"})");
  EXPECT_THROW(rules.read_options({{"size", "a6"}}), Refusal);
  EXPECT_THROW(rules.check_script(Json::object(), 3), Refusal);
}

}  // namespace
}  // namespace weiqian::games
