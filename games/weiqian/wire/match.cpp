#include "games/weiqian/wire/match.hpp"

#include <fmt/format.h>

#include <charconv>

#include "games/weiqian/wire/events.hpp"
#include "games/weiqian/wire/reasons.hpp"
#include "games/weiqian/wire/script.hpp"
#include "games/weiqian/wire/views.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

constexpr Seat solo_player = 0;
/// How the note of each seat's throw begins. The dice follow.
constexpr std::array<std::string_view, most_seats> throw_notes{"0 roll ", "1 roll ", "2 roll ", "3 roll ",
                                                               "4 roll ", "5 roll ", "6 roll ", "7 roll ",
                                                               "8 roll ", "9 roll ", "10 roll "};
static_assert(!throw_notes.back().empty(), "each seat needs its note");

Step step_of(std::unique_ptr<const Event> event, bool repeatable = false) {
  Step step{.repeatable = repeatable};
  step.events.push_back(std::move(event));
  return step;
}

class DiceMatch final : public Match {
 public:
  DiceMatch(SharedRuleset rules, const Setup& setup)
      : rules_(std::move(rules)), state_(*rules_, setup.seats, setup.mode == Mode::solo), opener_(setup.opener) {
    if (!setup.script.empty()) script_ = read_script(Json::parse(setup.script), std::nullopt);
  }

  Step start(Chance& chance, std::string& note) override {
    state_.begin(script_.order.empty() ? throw_for_places(state_.seats(), opener_, chance)
                                       : Opening{.order = script_.order});
    const Opening& opening = state_.opening();
    note += fmt::format("dice={} order={}", fmt::join(opening.dice, ""), fmt::join(opening.order, ","));
    return step_of(started_event(state_));
  }

  Step play(SeatSet seats, const Json& request, Chance& chance, std::string& note) override {
    const Fields fields(request);
    const std::string type = fields.text("type");
    const auto turn = fields.optional_integer("turn");
    return type == "roll" ? roll(seats, turn, chance, note) : settle_takeback(seats, turn, type == "undo", note);
  }

  Step forfeit(SeatSet seats, LeaveReason reason, Chance& /*chance*/) override {
    Step step;
    for (const Seat seat : seats) {
      const Sticks returned = state_.leave(seat);
      step.events.push_back(left_event(rules_, state_, seat, reason, returned));
    }
    return step;
  }

  void halt() override { state_.halt(); }

  std::pair<Seat, Json> read_note(std::string_view note) const override {
    Seat seat = 0;
    const auto [rest, error] = std::from_chars(note.data(), note.data() + note.size(), seat);
    const std::string_view move(rest, note.data() + note.size());
    if (error != std::errc() || !(move.starts_with(" roll ") || move == " undo" || move == " keep")) {
      throw std::invalid_argument("it is not a move of Weiqian");
    }
    return {seat, Json::object({{"type", move.substr(1, 4)}})};
  }

  std::optional<Seat> repeat_quietly(std::string_view noted, Chance& chance, std::string& note) override {
    const auto next = state_.next();
    if (!next || !noted.starts_with(throw_notes[next->seat])) return std::nullopt;
    throw_for(next->seat, chance, note);
    return next->seat;
  }

  Awaited awaited() const override {
    if (const auto next = state_.next()) return {SeatSet::only(next->seat), 2 * next->number};
    if (state_.awaits_takeback()) return {SeatSet::only(solo_player), 2 * state_.last()->turn.number + 1, true};
    return {};
  }

  std::optional<Result> result() const override { return state_.result(); }
  int score(Seat seat) const override { return state_.columns(seat); }
  std::string state_text(const View& view) const override { return state_view(state_, view); }
  std::vector<Text> summary(SeatSet /*viewer*/) const override { return summary_view(state_); }

  std::vector<Choice> choices(Seat /*seat*/) const override {
    const auto request = [&](std::string_view type) {
      return ObjectText().add("type", type).add("turn", turn_in_question()).take();
    };
    if (!state_.awaits_takeback()) return {{{"Throw", "掷骰"}, request("roll")}};
    return {{{"Keep it", "算数"}, request("keep")}, {{"Take it back", "重掷"}, request("undo")}};
  }

  Advice bot_move(Seat /*seat*/) const override {
    const char* type = state_.awaits_takeback() ? "keep" : "roll";
    return {[type] {
      Json request = Json::object();
      request["type"] = type;
      return request;
    }};
  }

 private:
  std::uint32_t turn_in_question() const {
    return state_.awaits_takeback() ? state_.last()->turn.number : state_.next()->number;
  }

  Step roll(SeatSet seats, std::optional<std::int64_t> turn, Chance& chance, std::string& note) {
    const auto next = state_.next();
    if (!next) {
      const std::string cause = "no throw is due: the game waits for `undo` or `keep`";
      throw turn ? Refusal(ErrorCode::stale_turn, cause) : Refusal(reasons::takeback_due, cause);
    }
    if (turn && *turn != next->number) {
      throw Refusal(ErrorCode::stale_turn, fmt::format("it is turn {}, not turn {}", next->number, *turn));
    }
    if (!seats.contains(next->seat)) {
      throw Refusal(reasons::not_your_throw, fmt::format("it is seat {}'s turn to throw", next->seat));
    }
    throw_for(next->seat, chance, note);
    return step_of(rolled_event(rules_, state_), /*repeatable=*/state_.next().has_value());
  }

  void throw_for(Seat seat, Chance& chance, std::string& note) {
    const Dice dice = scripted_ < script_.throws.size() ? script_.throws[scripted_++] : throw_dice(chance);
    state_.roll(dice);
    note += throw_notes[seat];
    for (const Face face : dice) note += static_cast<char>('0' + face);
  }

  Step settle_takeback(SeatSet seats, std::optional<std::int64_t> turn, bool undo, std::string& note) {
    if (turn && *turn != turn_in_question()) {
      throw Refusal(ErrorCode::stale_turn, fmt::format("the throw of turn {} is not in question", *turn));
    }
    if (!state_.awaits_takeback()) {
      throw Refusal(reasons::no_takeback, "only a sweep or a grand slam in a solo game can be taken back or kept");
    }
    if (!seats.contains(solo_player)) throw Refusal(reasons::not_your_takeback, "the take-back is the player's choice");
    note += fmt::format("{} {}", solo_player, undo ? "undo" : "keep");
    if (undo) {
      state_.undo();
      return step_of(undone_event(rules_, state_));
    }
    state_.keep();
    return {};
  }

  SharedRuleset rules_;
  State state_;
  std::optional<Seat> opener_;
  Script script_;
  std::size_t scripted_ = 0;  // Throws of the script already made.
};

}  // namespace

std::unique_ptr<Match> open_match(std::shared_ptr<const Ruleset> rules, const Setup& setup) {
  return std::make_unique<DiceMatch>(std::move(rules), setup);
}

}  // namespace weiqian::games::dice
