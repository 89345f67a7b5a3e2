#include "wire/match.hpp"

#include <fmt/core.h>

#include <sstream>

#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace palms {

using namespace weiqian;
using namespace weiqian::games;

void to_json(Json& json, Side side) { json = name_of(side); }

namespace {

/// An event that is the same for everybody.
class PublicEvent final : public Event {
 public:
  PublicEvent(std::string_view type, Json fields) : type_(type), fields_(std::move(fields)) {}

  std::string_view type() const override { return type_; }
  Json fields(const View& /*view*/) const override { return fields_; }
  std::optional<Seat> leaver() const override {
    return type_ == "left" ? std::optional(fields_.at("seat").get<Seat>()) : std::nullopt;
  }

 private:
  std::string_view type_;
  Json fields_;
};

/// Everybody learns that a seat has chosen, and only its holder learns what.
class Chosen final : public Event {
 public:
  Chosen(Seat seat, Side side) : seat_(seat), side_(side) {}

  std::string_view type() const override { return "chosen"; }
  bool is_personal() const override { return true; }
  Json fields(const View& view) const override {
    return {{"seat", seat_}, {"side", view.seats.contains(seat_) ? Json(side_) : Json()}};
  }

 private:
  Seat seat_;
  Side side_;
};

void announce(Step& step, std::string_view type, Json fields) {
  step.events.push_back(std::make_unique<PublicEvent>(type, std::move(fields)));
}

Text words_for(Side side) { return side == Side::palm ? Text{"Palm", "手心"} : Text{"Back", "手背"}; }

class PalmsMatch final : public Match {
 public:
  explicit PalmsMatch(Terms terms) : state_(terms) {}

  Step start(Chance& chance, std::string& note) override {
    Step step;
    begin_round(step, chance, note);
    return step;
  }

  Step play(SeatSet seats, const Json& request, Chance& chance, std::string& note) override {
    const Seat seat = seats.front();
    const Fields fields(request);
    const auto side = fields.choice<Side>("side");
    if (fields.optional_integer("round").value_or(state_.round()) != state_.round()) {
      throw Refusal(ErrorCode::stale_turn, "that is not the round in play");
    }
    const bool revealed = state_.show(seat, side);

    Step step;
    step.events.push_back(std::make_unique<Chosen>(seat, side));
    note += fmt::format("{} {}", seat, name_of(side));
    if (!revealed) return step;
    announce(step, "revealed", {{"reveal", last_reveal()}, {"points", state_.points()}});
    if (!state_.result()) begin_round(step, chance, note += ' ');
    return step;
  }

  Step forfeit(SeatSet seats, LeaveReason reason, Chance& /*chance*/) override {
    state_.leave(seats);
    Step step;
    for (const Seat seat : seats) announce(step, "left", {{"seat", seat}, {"reason", name_of(reason)}});
    return step;
  }

  void halt() override { state_.halt(); }

  std::pair<Seat, Json> read_note(std::string_view note) const override {
    std::istringstream words{std::string(note)};
    Seat seat = 0;
    std::string side;
    if (!(words >> seat >> side) || !from_name<Side>(side)) throw std::invalid_argument("not a move of Palms");
    return {seat, request_to_show(from_name<Side>(side).value())};
  }

  Awaited awaited() const override { return {state_.awaited(), static_cast<std::uint32_t>(state_.round())}; }
  std::optional<Result> result() const override { return state_.result(); }
  int score(Seat seat) const override { return state_.points().at(seat); }

  std::string state_text(const View& view) const override {
    Json state{{"round", state_.round()},   {"rounds", state_.rounds()}, {"pot", state_.pot()},
               {"points", state_.points()}, {"reveal", last_reveal()},   {"side", or_null(own_side(view.seats))}};
    for (const Seat seat : SeatSet::first(seat_count)) state["chosen"].push_back(state_.chosen(seat).has_value());
    return state.dump();
  }

  std::vector<Text> summary(SeatSet viewer) const override {
    std::vector<Text> lines;
    if (const auto& last = state_.last()) {
      Text& line = lines.emplace_back(Text{"Last shown:", "上一轮："});
      for (const Side side : last->sides) {
        line.en += " " + words_for(side).en;
        line.zh += " " + words_for(side).zh;
      }
    }
    lines.push_back({fmt::format("Round {} of {}, for a pot of {}", state_.round(), state_.rounds(), state_.pot()),
                     fmt::format("第 {} 轮，共 {} 轮，彩池 {} 分", state_.round(), state_.rounds(), state_.pot())});
    if (const auto side = own_side(viewer)) {
      lines.push_back({"You chose: " + words_for(*side).en, "你选了" + words_for(*side).zh});
    }
    return lines;
  }

  std::vector<Choice> choices(Seat /*seat*/) const override {
    const auto choice = [&](Side side) { return Choice{words_for(side), request_to_show(side).dump()}; };
    return {choice(Side::palm), choice(Side::back)};
  }

  Advice bot_move(Seat seat) const override {
    return {[request = request_to_show(state_.coin(seat))] { return request; }};
  }

 private:
  void begin_round(Step& step, Chance& chance, std::string& note) {
    state_.begin_round(chance);
    note += fmt::format("pot={}", state_.pot());
    announce(step, "round_began", {{"round", state_.round()}, {"pot", state_.pot()}});
  }

  Json request_to_show(Side side) const { return {{"type", "show"}, {"side", side}, {"round", state_.round()}}; }

  Json last_reveal() const {
    const auto& last = state_.last();
    return last ? Json{{"sides", last->sides}, {"odd", or_null(last->odd)}} : Json();
  }

  std::optional<Side> own_side(SeatSet viewer) const {
    return viewer.empty() ? std::nullopt : state_.chosen(viewer.front());
  }

  State state_;
};

}  // namespace

std::unique_ptr<Match> open_match(Terms terms) { return std::make_unique<PalmsMatch>(terms); }

}  // namespace palms
