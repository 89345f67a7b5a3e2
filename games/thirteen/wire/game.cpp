#include "games/thirteen/wire/game.hpp"

#include "games/thirteen/rules/reasons.hpp"
#include "games/thirteen/wire/book.hpp"
#include "games/thirteen/wire/match.hpp"
#include "games/thirteen/wire/ruleset_reader.hpp"
#include "games/thirteen/wire/wire.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {

std::span<const EmbeddedFile> files();

namespace {

class ThirteenRules final : public Rules {
 public:
  explicit ThirteenRules(const RulesetFile& file)
      : Rules(file),
        ruleset_(read_ruleset(file.root)),
        valuation_(ruleset_),
        book_(write_book(ruleset_, read_authority(file.root))) {}

  std::unique_ptr<Match> open(const Setup& setup) const override { return open_match(setup, ruleset_, valuation_); }
  const Json& book() const override { return book_; }
  std::string report() const override { return write_report(ruleset_); }
  void check_script(const Json& script, std::optional<std::size_t> seats) const override {
    decode_script(script, ruleset_, seats);
  }

 private:
  void check_options(const Json& options) const override { decode_options(options); }

  Ruleset ruleset_;
  Valuation valuation_;
  Json book_;
};

Option horse_option() {
  constexpr std::array pips{"♣", "♦", "♥", "♠"};
  constexpr std::array suits_in_chinese{"梅花", "方块", "红桃", "黑桃"};
  static std::array<std::string, deck_size> ids;  // An option only refers to its values' ids.
  Option option{"horse", {"Horse card", "马牌"}, {{"none", {"None", "不设"}}}};
  for (std::size_t index = 0; index < deck_size; ++index) {
    const std::size_t suit = all_suits.size() - 1 - index / hand_size;
    const Card card{static_cast<Rank>(ace - index % hand_size), all_suits[suit]};
    ids[index] = to_string(card);
    const std::string rank = card.rank == 10 ? "10" : ids[index].substr(0, 1);
    option.values.push_back({ids[index], {rank + pips[suit], suits_in_chinese[suit] + rank}});
  }
  return option;
}

}  // namespace

const Game& game() {
  constexpr SeatRange seats{fewest_seats, most_seats};
  static const Game instance({
      .id = "thirteen",
      .name = {"Thirteen", "十三张"},
      .moves = {"stake", "arrange"},
      // It has no local tables: one screen cannot keep hands hidden.
      .seats = {{Mode::online, seats}, {Mode::private_table, seats}, {Mode::solo, seats}},
      .default_solo_bots = most_seats - 1,
      .takes_skill = true,
      .most_moves_played_out = 128,  // Four hands at four seats take 16.
      .options = {{"ties",
                   {"Equal rows", "同样大时"},
                   {{"push", {"Nobody pays", "打和"}},
                    {"suit", {"Suit decides", "比花色"}},
                    {"banker", {"Banker wins", "庄家赢"}}}},
                  {"scoring",
                   {"Scoring", "计分"},
                   {{"all", {"All against all", "各家互比"}}, {"banker", {"Against a banker", "与庄家比"}}}},
                  horse_option()},
      .reasons = {reasons::all.begin(), reasons::all.end()},
      .ruleset_format = ruleset_format,
      .ruleset_keys = {ruleset_keys.begin(), ruleset_keys.end()},
      .read_rules = make_rules<ThirteenRules>,
      .files = files(),
  });
  return instance;
}

}  // namespace weiqian::games::thirteen
