// Ruleset files: one is either refused in printable words, or reads back the same and can be played.

#include <algorithm>

#include "games/bundled.hpp"
#include "games/kit/playthrough.hpp"
#include "games/kit/registry.hpp"
#include "protocol/json/values.hpp"
#include "tests/fuzz/require.hpp"

namespace weiqian::fuzz {
namespace {

void play_a_while(const std::shared_ptr<const games::Rules>& rules) {
  constexpr int most_moves = 100;
  const std::size_t seats = rules->game().seats(Mode::solo)->least;
  games::Playthrough play({rules, Mode::solo, seats, rules->read_options(Json::object())}, Secret{});
  play.start(std::vector<std::string>(seats));
  for (int moves = 0; moves < most_moves && !play.result(); ++moves) {
    require(!play.match().awaited().seats.empty(), "a game in play awaits somebody");
    const Seat seat = play.match().awaited().seats.front();
    play.play(SeatSet::only(seat), play.match().bot_move(seat).work_out());
  }
  require(Json::accept(play.match().state({}).dump()), "a state can be sent");
}

void read_file(std::string_view saved) {
  std::shared_ptr<const games::Rules> rules;
  try {
    rules = games::Registry(games::bundled()).read(saved);
  } catch (const games::BadRules& refusal) {
    const std::string_view message = refusal.what();
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    return require(!message.empty() && std::ranges::none_of(message, is_control), "a refusal is one plain line");
  }
  require(Json::accept(rules->book().dump()), "a rule book can be sent");
  require(rules->game().read_rules(rules->source())->hash() == rules->hash(), "stored rules read back the same");
  play_a_while(rules);
}

}  // namespace
}  // namespace weiqian::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  weiqian::fuzz::read_file(weiqian::fuzz::text_of(data, size));
  return 0;
}
