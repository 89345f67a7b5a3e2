#include "games/weiqian/wire/game.hpp"

#include "games/weiqian/rules/report.hpp"
#include "games/weiqian/wire/book.hpp"
#include "games/weiqian/wire/match.hpp"
#include "games/weiqian/wire/reasons.hpp"
#include "games/weiqian/wire/ruleset_reader.hpp"
#include "games/weiqian/wire/script.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {

std::span<const EmbeddedFile> files();

namespace {

class DiceRules final : public Rules {
 public:
  explicit DiceRules(const RulesetFile& file)
      : Rules(file), ruleset_(std::make_shared<const Ruleset>(read_ruleset(file.root))), book_(rule_book(*ruleset_)) {}

  std::unique_ptr<Match> open(const Setup& setup) const override { return open_match(ruleset_, setup); }
  const Json& book() const override { return book_; }
  std::string report() const override { return ruleset_report(*ruleset_); }
  void check_script(const Json& script, std::optional<std::size_t> seats) const override { read_script(script, seats); }

 private:
  std::shared_ptr<const Ruleset> ruleset_;
  Json book_;
};

}  // namespace

const Game& game() {
  // Ten people at most; the eleventh seat is for one player against ten bots.
  constexpr SeatRange people{least_seats, most_seats - 1};
  static const Game instance({
      .id = "weiqian",
      .name = {"Weiqian", "围签"},
      .moves = {"roll", "undo", "keep"},
      .seats = {{Mode::online, people},
                {Mode::private_table, people},
                {Mode::local, people},
                {Mode::solo, {least_seats, most_seats}}},
      .most_moves_played_out = 5000,  // A game by `dali` takes 215 on average.
      .endings = {by_sweep, by_grand_slam},
      .reasons = {reasons::all.begin(), reasons::all.end()},
      .ruleset_keys = {"standing", "main_phase", "specials", "animals", "slam_chance", "chances", "second_throw",
                       "thresholds"},
      .read_rules = make_rules<DiceRules>,
      .files = files(),
  });
  return instance;
}

}  // namespace weiqian::games::dice
