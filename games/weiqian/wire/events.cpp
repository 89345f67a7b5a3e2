#include "games/weiqian/wire/events.hpp"

#include <fmt/compile.h>

#include "games/weiqian/wire/views.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

Json tree_of(ObjectText fields) { return Json::parse(fields.take()); }

class StartedEvent final : public Event {
 public:
  explicit StartedEvent(const State& state) : opening_(state.opening()), next_(state.next()) {}

  std::string_view type() const override { return "started"; }
  Json fields(const View& view) const override {
    return tree_of(
        ObjectText().add("opening", opening_.dice).add("order", opening_.order).add("next", next_view(next_, view)));
  }

 private:
  Opening opening_;
  std::optional<Turn> next_;
};

class RolledEvent final : public Event {
 public:
  RolledEvent(SharedRuleset rules, const State& state)
      : rules_(std::move(rules)),
        thrown_(state.last().value()),
        next_(state.next()),
        columns_(state.columns(thrown_.turn.seat)),
        phase_(state.phase()),
        takeback_(state.awaits_takeback()) {}

  std::string_view type() const override { return "rolled"; }

  Json fields(const View& view) const override {
    ObjectText fields = throw_view(*rules_, thrown_);
    fields.add("columns", columns_).add("phase", name_of(phase_)).add("next", next_view(next_, view));
    if (takeback_) fields.add("takeback", true);
    return tree_of(fields);
  }

  void append_fields(std::string& out, const View& view) const override {
    // Room for every field at its longest. Animals' ids are short, and need no escaping.
    std::array<char, 384> buffer;
    const Dice& dice = thrown_.dice;
    char* end =
        fmt::format_to(buffer.data(), FMT_COMPILE(R"(,"turn":{},"seat":{},"dice":[{},{},{},{},{},{}],"outcome":"{}")"),
                       thrown_.turn.number, thrown_.turn.seat, dice[0], dice[1], dice[2], dice[3], dice[4], dice[5],
                       name_of(thrown_.verdict.outcome));
    if (const auto animal = thrown_.verdict.animal) {
      end = fmt::format_to(end, FMT_COMPILE(R"(,"animal":"{}")"), rules_->animals[*animal].id);
    }
    end = fmt::format_to(end, FMT_COMPILE(R"(,"scoring":[)"));
    const auto places = scoring_dice(thrown_);
    for (std::size_t at = 0; at < places.size(); ++at) {
      if (places[at]) end = fmt::format_to(end, FMT_COMPILE("{},"), at);
    }
    if (places.any()) --end;
    end = fmt::format_to(end, FMT_COMPILE(R"(],"second":{},"columns":{},"phase":"{}"{},"next":)"), thrown_.second,
                         columns_, name_of(phase_), takeback_ ? R"(,"takeback":true)" : "");
    if (next_) {
      end = fmt::format_to(end, FMT_COMPILE(R"({{"seat":{},"turn":{},"timeout_ms":)"), next_->seat, next_->number);
      end = view.timeout ? fmt::format_to(end, FMT_COMPILE("{}}}"), view.timeout->count())
                         : fmt::format_to(end, FMT_COMPILE("null}}"));
    } else {
      end = fmt::format_to(end, FMT_COMPILE("null"));
    }
    out.append(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
  }

 private:
  SharedRuleset rules_;
  Throw thrown_;
  std::optional<Turn> next_;
  int columns_;
  Phase phase_;
  bool takeback_;
};

class UndoneEvent final : public Event {
 public:
  UndoneEvent(SharedRuleset rules, State state) : rules_(std::move(rules)), state_(std::move(state)) {}

  std::string_view type() const override { return "undone"; }
  Json fields(const View& view) const override { return {{"state", Json::parse(state_view(state_, view))}}; }

 private:
  SharedRuleset rules_;
  State state_;
};

class LeftEvent final : public Event {
 public:
  LeftEvent(SharedRuleset rules, State state, Seat seat, LeaveReason reason, const Sticks& returned)
      : rules_(std::move(rules)), state_(std::move(state)), seat_(seat), reason_(reason), returned_(returned) {}

  std::string_view type() const override { return "left"; }
  std::optional<Seat> leaver() const override { return seat_; }
  Json fields(const View& view) const override {
    return tree_of(ObjectText()
                       .add("seat", seat_)
                       .add("reason", name_of(reason_))
                       .add("returned", sticks_view(*rules_, returned_))
                       .add("threshold", state_.threshold())
                       .add("phase", name_of(state_.phase()))
                       .add("next", next_view(state_.next(), view)));
  }

 private:
  SharedRuleset rules_;
  State state_;
  Seat seat_;
  LeaveReason reason_;
  Sticks returned_;
};

}  // namespace

std::unique_ptr<const Event> started_event(const State& state) { return std::make_unique<StartedEvent>(state); }

std::unique_ptr<const Event> rolled_event(SharedRuleset rules, const State& state) {
  return std::make_unique<RolledEvent>(std::move(rules), state);
}

std::unique_ptr<const Event> undone_event(SharedRuleset rules, const State& state) {
  return std::make_unique<UndoneEvent>(std::move(rules), state);
}

std::unique_ptr<const Event> left_event(SharedRuleset rules, const State& state, Seat seat, LeaveReason reason,
                                        const Sticks& returned) {
  return std::make_unique<LeftEvent>(std::move(rules), state, seat, reason, returned);
}

}  // namespace weiqian::games::dice
