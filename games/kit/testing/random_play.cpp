#include "games/kit/testing/random_play.hpp"

#include "games/kit/replay.hpp"
#include "protocol/json/values.hpp"
#include "protocol/refusal.hpp"

namespace weiqian::games::testing {
namespace {

constexpr int most_steps = 5000;

std::string random_options(const Rules& rules, std::mt19937& random) {
  // Some values do not go together. Unless the defaults do, this might never end.
  rules.read_options(Json::object());
  while (true) {
    Json chosen = Json::object();
    for (const Option& option : rules.game().options())
      chosen[option.id] = option.values[random() % option.values.size()].id;
    try {
      return rules.read_options(chosen);
    } catch (const Refusal&) {
      continue;
    }
  }
}

Setup random_setup(const std::shared_ptr<const Rules>& rules, int engine, std::mt19937& random) {
  Setup setup{.rules = rules, .engine = engine};
  std::optional<SeatRange> range;
  while (!range) {
    setup.mode = static_cast<Mode>(random() % names_of(Mode{}).size());
    range = rules->game().seats(setup.mode);
  }
  setup.seats = range->least + random() % (range->most - range->least + 1);
  setup.options = random_options(*rules, random);
  if (random() % 4 == 0) setup.opener = random() % setup.seats;
  return setup;
}

}  // namespace

Secret secret_from(unsigned seed) { return sha256(std::to_string(seed)); }

Json message_of(const Event& event, const View& view) {
  std::string text;
  append_message(text, event, "t_test", 1, view);
  return Json::parse(text);
}

Json replay_of(const Playthrough& finished) {
  Json replay = Json::parse(replay_fields("t_test", finished.setup(), finished.secret(), finished.moves()).take());
  replay["seats"] = Json::array_t(finished.setup().seats, Json::object());
  return replay;
}

RandomPlay::RandomPlay(const std::shared_ptr<const Rules>& rules, unsigned seed, int engine)
    : random_(seed), game_(random_setup(rules, engine, random_), secret_from(seed)) {}

Seat RandomPlay::pick(SeatSet seats) {
  if (seats.empty()) throw std::logic_error("an unfinished game awaits nobody");
  for (auto skip = random_() % seats.size(); skip > 0; --skip) seats.erase(seats.front());
  return seats.front();
}

Step RandomPlay::advance() {
  if (!game_.started()) {
    std::vector<std::string> entropy(game_.setup().seats);
    for (std::string& each : entropy) each = random_() % 3 == 0 ? "" : std::to_string(random_());
    return game_.start(std::move(entropy));
  }
  const Seat seat = pick(game_.match().awaited().seats);
  return game_.play(SeatSet::only(seat), game_.match().bot_move(seat).work_out());
}

Step RandomPlay::forfeit() {
  SeatSet seats = SeatSet::only(pick(playing()));
  while (random_() % 4 == 0) seats.insert(pick(playing()));
  return game_.forfeit(seats, random_() % 2 == 0 ? LeaveReason::quit : LeaveReason::idle);
}

void RandomPlay::finish(unsigned steps_per_forfeit, const std::function<void(const Step&)>& after_step) {
  for (int steps = 0; !game_.result(); ++steps) {
    if (steps == most_steps) throw std::logic_error("the game does not end");
    const Step step = steps_per_forfeit > 0 && random_() % steps_per_forfeit == 0 ? forfeit() : advance();
    if (after_step) after_step(step);
  }
}

}  // namespace weiqian::games::testing
