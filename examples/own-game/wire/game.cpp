#include "wire/game.hpp"

#include "games/kit/ruleset_file.hpp"
#include "protocol/json/values.hpp"
#include "wire/match.hpp"

namespace palms {

using namespace weiqian;
using namespace weiqian::games;

std::span<const EmbeddedFile> files();  // Defined by weiqian_game() in CMakeLists.txt.

namespace {

Json write_book(int rounds) {
  const auto rule = [](const Text& text) { return Json{{"text", text}, {"standing", "chosen"}}; };
  const std::string count = std::to_string(rounds);
  const Json rules{
      rule({"A die sets the pot. Each of the three then chooses, in secret, the palm or the back of a hand.",
            "掷一颗骰子定下彩池，三人各自暗选手心或手背。"}),
      rule({"The odd one out takes the pot. If all chose alike, it is added to the next.",
            "与众不同的人赢得彩池；三人相同，彩池累积到下一轮。"}),
      rule({"The most points after " + count + " rounds win.", count + " 轮之后得分最高者胜。"})};
  return {{"sections", Json::array({{{"title", Text{"How to play", "玩法"}}, {"rules", rules}}})}};
}

class PalmsRules final : public Rules {
 public:
  explicit PalmsRules(const RulesetFile& file)
      : Rules(file), rounds_(file.root.at("rounds").integer(3, 99)), book_(write_book(rounds_)) {}

  std::unique_ptr<Match> open(const Setup& setup) const override {
    return open_match({.rounds = rounds_,
                       .odd_pays = Json::parse(setup.options).at("odd") == "pays",
                       .carries_pot = setup.engine >= 2});
  }
  const Json& book() const override { return book_; }

 private:
  int rounds_;
  Json book_;
};

}  // namespace

Game::Definition definition() {
  constexpr SeatRange three{seat_count, seat_count};
  return {
      .id = "palms",
      .name = {"Palms", "手心手背"},
      .engine = 2,  // In engine 1, a pot that nobody took was lost.
      .moves = {"show"},
      .seats = {{Mode::online, three}, {Mode::private_table, three}, {Mode::solo, three}},
      .default_solo_bots = seat_count - 1,
      .options = {{"odd",
                   {"The odd one out", "与众不同的人"},
                   {{"wins", {"Takes the pot", "赢得彩池"}}, {"pays", {"Pays the pot", "赔出彩池"}}}}},
      .ruleset_keys = {"rounds"},
      .read_rules = make_rules<PalmsRules>,
      .files = files(),
  };
}

}  // namespace palms
