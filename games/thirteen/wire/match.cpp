#include "games/thirteen/wire/match.hpp"

#include <fmt/format.h>

#include <sstream>

#include "games/thirteen/rules/arranger.hpp"
#include "games/thirteen/wire/wire.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

// A move's note is `SEAT stake MULTIPLIER` or `SEAT arrange CARDS`, with the cards from front to back and no spaces.
// When a start or a move brings a deal, `dealt` and the cards of each seat still playing follow.

namespace weiqian::games::thirteen {
namespace {

/// No cards are out when a multiplier is named, so the bot has nothing to raise it on.
constexpr int bot_multiplier = 1;

std::string run_together(std::span<const Card> cards, std::string_view between = "") {
  std::string text;
  for (const Card card : cards) text.append(text.empty() ? "" : between).append(to_string(card));
  return text;
}

void note_deal(const Happenings& happenings, std::string& note) {
  const Dealt* dealt = std::get_if<Dealt>(&happenings.back());
  if (dealt == nullptr) return;
  note += std::holds_alternative<Started>(happenings.front()) ? "dealt" : " dealt";
  for (const Seat seat : SeatSet::first(most_seats)) {
    if (const auto cards = dealt->cards.seen_by(SeatSet::only(seat))) note.append(" ").append(run_together(*cards));
  }
}

Step step_of(Happenings happenings) {
  Step step;
  for (Happening& happening : happenings) step.events.push_back(to_event(std::move(happening)));
  return step;
}

Json stake_request(int multiplier) { return {{"type", "stake"}, {"multiplier", multiplier}}; }

Json arrange_request(const Arrangement& rows) {
  Json request = encode(rows);
  request["type"] = "arrange";
  return request;
}

Json hint_fields(std::span<const Suggestion> suggestions) {
  Json hint = encode(suggestions.front().rows);
  for (const auto& [rows, aim] : suggestions) {
    Json setting = encode(rows);
    setting["good_for"] = name_of(aim);
    hint["settings"].push_back(std::move(setting));
  }
  return hint;
}

std::string rows_in_words(const Arrangement& rows) {
  return fmt::format("{} / {} / {}", run_together(rows.row(Row::front), " "), run_together(rows.row(Row::middle), " "),
                     run_together(rows.row(Row::back), " "));
}

std::optional<Arrangement> read_noted_rows(std::string_view text) {
  if (text.size() != 2 * hand_size) return std::nullopt;
  Arrangement rows;
  for (std::size_t index = 0; index < hand_size; ++index) {
    const std::optional<Card> card = parse_card(text.substr(2 * index, 2));
    if (!card) return std::nullopt;
    rows.cards[index] = *card;
  }
  return rows;
}

class ThirteenMatch final : public Match {
 public:
  ThirteenMatch(std::shared_ptr<const Rules> rules, Valuation valuation, State state)
      : rules_(std::move(rules)), valuation_(std::move(valuation)), state_(std::move(state)) {}

  Step start(Chance& chance, std::string& note) override {
    Happenings happenings = state_.start(chance);
    note_deal(happenings, note);
    return step_of(std::move(happenings));
  }

  Step play(SeatSet seats, const Json& request, Chance& chance, std::string& note) override {
    const Seat seat = seats.front();  // Thirteen has no local tables, so a player has one seat.
    const Fields fields(request);
    const std::optional<int> hand(fields.optional_integer("hand", 0, std::numeric_limits<int>::max()));
    Happenings happenings;
    if (fields.text("type") == "stake") {
      const auto multiplier = static_cast<int>(fields.integer("multiplier", 1, greatest_multiplier));
      happenings = state_.stake(seat, multiplier, hand, chance);
      note += fmt::format("{} stake {}", seat, multiplier);
    } else {
      const Arrangement rows = decode_arrangement(request);
      happenings = state_.arrange(seat, rows, hand, chance);
      note += fmt::format("{} arrange {}", seat, run_together(rows.cards));
    }
    note_deal(happenings, note);
    return step_of(std::move(happenings));
  }

  Step forfeit(SeatSet seats, LeaveReason reason, Chance& chance) override {
    return step_of(state_.forfeit(seats, reason, chance));
  }

  void halt() override { state_.halt(); }

  std::pair<Seat, Json> read_note(std::string_view note) const override {
    std::istringstream words{std::string(note)};
    Seat seat = 0;
    std::string move;
    if (words >> seat >> move && seat < state_.board().points.size()) {
      if (int multiplier = 0; move == "stake" && words >> multiplier) return {seat, stake_request(multiplier)};
      if (std::string cards; move == "arrange" && words >> cards) {
        if (const auto rows = read_noted_rows(cards)) return {seat, arrange_request(*rows)};
      }
    }
    // The note is not quoted: it may hold cards, and this message may reach a log.
    throw std::invalid_argument("not a move of Thirteen");
  }

  Awaited awaited() const override { return state_.awaited(); }
  std::optional<Result> result() const override { return state_.result(); }
  int score(Seat seat) const override { return state_.board().points[seat]; }
  std::string state_text(const View& view) const override {
    Json state = encode(state_.seen_by(view.seats), view.timeout);
    state.update(encode_terms(state_.ruleset(), state_.options()));
    return state.dump();
  }

  std::vector<Text> summary(SeatSet viewer) const override {
    const auto [board, cards, rows] = state_.seen_by(viewer);
    std::vector<Text> lines{{fmt::format("Hand {} of {}", board.hand, board.hands),
                             fmt::format("第 {} 手，共 {} 手", board.hand, board.hands)}};
    if (const std::optional<Card> horse = state_.options().horse) {
      lines.push_back({"Horse: " + to_string(*horse), "马牌：" + to_string(*horse)});
    }
    if (cards) {
      const std::string held = rows ? rows_in_words(*rows) : run_together(*cards, " ");
      lines.push_back({"Your cards: " + held, "你的牌：" + held});
    }
    return lines;
  }

  std::vector<Choice> choices(Seat seat) const override {
    std::vector<Choice> choices;
    const auto offer = [&](Text label, Json request) {
      request["hand"] = state_.board().hand;
      choices.push_back({std::move(label), request.dump()});
    };
    if (state_.board().stage == Stage::arranging) {
      // A hand can be set in 72,072 ways. This one is no foul, and no hint: the rules set a leaver's hand so.
      const Arrangement rows = back_row_first(state_.cards_to_set(seat), state_.ruleset().wheel);
      offer({"Set " + rows_in_words(rows), "摆成 " + rows_in_words(rows)}, arrange_request(rows));
      return choices;
    }
    for (int times = 1; times <= greatest_multiplier; ++times) {
      offer({fmt::format("Stake ×{}", times), fmt::format("下 {} 倍", times)}, stake_request(times));
    }
    return choices;
  }

  Advice bot_move(Seat seat) const override {
    if (state_.board().stage == Stage::staking) return {[] { return stake_request(bot_multiplier); }};
    return {[cards = state_.cards_to_set(seat), valuation = valuation()] {
              return arrange_request(search_arrangement(cards, valuation).arrangement);
            },
            true};
  }

  Advice hint(Seat seat) const override {
    return {
        [cards = state_.cards_to_set(seat), valuation = valuation()] { return hint_fields(suggest(cards, valuation)); },
        true};
  }

 private:
  Valuation valuation() const { return state_.allows_home_run() ? valuation_ : valuation_.without_home_runs(); }

  std::shared_ptr<const Rules> rules_;  // Owns the state's ruleset.
  Valuation valuation_;
  State state_;
};

}  // namespace

std::unique_ptr<Match> open_match(const Setup& setup, const Ruleset& ruleset, const Valuation& valuation) {
  std::vector<Deal> script;
  if (!setup.script.empty()) script = decode_script(Json::parse(setup.script), ruleset, std::nullopt);
  return std::make_unique<ThirteenMatch>(
      setup.rules, valuation,
      State(ruleset, setup.seats, decode_options(Json::parse(setup.options)), std::move(script)));
}

}  // namespace weiqian::games::thirteen
