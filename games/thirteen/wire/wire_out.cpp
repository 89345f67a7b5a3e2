#include <numeric>

#include "games/thirteen/wire/wire.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {
namespace {

template <typename T>
Json encode_or_null(const std::optional<T>& value) {
  return value ? encode(*value) : Json();
}

Json encode_shown(const ShownHand& shown) {
  Json json = encode(shown.rows);
  for (const Row row : all_rows) json["kinds"][name_of(row)] = name_of(shown.rows.kind(row));
  json["seat"] = shown.seat;
  json["foul"] = shown.foul;
  json["natural"] = shown.natural ? Json(name_of(*shown.natural)) : Json();
  json["forfeit"] = shown.forfeit;
  json["points"] = shown.points;
  if (shown.horse) json["horse"] = to_string(*shown.horse);
  return json;
}

/// A payment with no extras has no `parts`, since stored replays hold it so.
Json encode_payment(const Payment& payment) {
  Json json{{"from", payment.from},
            {"to", payment.to},
            {"row", payment.row ? name_of(*payment.row) : "natural"},
            {"points", payment.points}};
  const int base = payment.points - std::accumulate(payment.extras.begin(), payment.extras.end(), 0);
  if (base == payment.points) return json;
  Json& parts = json["parts"];
  parts.push_back({{"for", "base"}, {"points", base}});
  for (const Extra extra : all_extras) {
    if (payment.extra(extra) != 0) parts.push_back({{"for", name_of(extra)}, {"points", payment.extra(extra)}});
  }
  return json;
}

Json encode_judging(const Ruleset& ruleset) {
  Json json{{"wheel", name_of(ruleset.wheel)}, {"stakes", Json::array()}, {"naturals", Json::array()}};
  for (const RowPay& pay : ruleset.rows) json["stakes"].push_back(pay.stake);
  for (const NaturalPay& listed : ruleset.naturals) json["naturals"].push_back(name_of(listed.natural));
  return json;
}

/// Gives an event's fields as one viewer may see them.
struct EventEncoder {
  const View& view;

  Json operator()(const Started& /*started*/) const { return Json::object(); }
  Json operator()(const Staking& staking) const {
    return {{"hand", staking.hand}, {"banker", staking.banker}, {"timeout_ms", or_null(view.timeout)}};
  }
  Json operator()(const Staked& staked) const { return {{"seat", staked.seat}, {"multiplier", staked.multiplier}}; }
  Json operator()(const Dealt& dealt) const {
    Json json{{"hand", dealt.hand}, {"timeout_ms", or_null(view.timeout)}};
    if (const auto cards = dealt.cards.seen_by(view.seats)) json["cards"] = encode(*cards);
    return json;
  }
  Json operator()(const Arranged& arranged) const {
    Json json{{"seat", arranged.seat}};
    if (const auto rows = arranged.rows.seen_by(view.seats)) json["rows"] = encode(*rows);
    return json;
  }
  Json operator()(const Left& left) const { return {{"seat", left.seat}, {"reason", name_of(left.reason)}}; }
  Json operator()(const Showdown& showdown) const {
    Json json{{"hand", showdown.hand}, {"seats", Json::array()}, {"payments", Json::array()}};
    for (const ShownHand& shown : showdown.seats) json["seats"].push_back(encode_shown(shown));
    for (const Payment& payment : showdown.payments) json["payments"].push_back(encode_payment(payment));
    return json;
  }
};

/// The state's own `banker` and `multipliers` move on to the next hand, so its last showdown keeps those it was paid
/// by.
Json encode_last(const Showdown& showdown, std::size_t seats) {
  Json json = EventEncoder{View{}}(showdown);
  if (!showdown.banker) return json;
  json["banker"] = *showdown.banker;
  json["multipliers"] = Json::array_t(seats);
  for (const ShownHand& shown : showdown.seats) {
    if (shown.seat != showdown.banker) json["multipliers"][shown.seat] = shown.multiplier;
  }
  return json;
}

class ThirteenEvent final : public Event {
 public:
  explicit ThirteenEvent(Happening happening) : happening_(std::move(happening)) {}

  std::string_view type() const override {
    static constexpr std::array<std::string_view, std::variant_size_v<Happening>> by_alternative{
        "started", "staking", "staked", "dealt", "arranged", "left", "showdown"};
    return by_alternative[happening_.index()];
  }
  Json fields(const View& view) const override { return std::visit(EventEncoder{view}, happening_); }
  bool is_personal() const override {
    return std::holds_alternative<Dealt>(happening_) || std::holds_alternative<Arranged>(happening_);
  }
  std::optional<Seat> leaver() const override {
    const Left* left = std::get_if<Left>(&happening_);
    return left != nullptr ? std::optional(left->seat) : std::nullopt;
  }

 private:
  Happening happening_;
};

}  // namespace

Json encode(std::span<const Card> cards) {
  Json list = Json::array();
  for (const Card card : cards) list.push_back(to_string(card));
  return list;
}

Json encode(const Arrangement& rows) {
  Json json;
  for (const Row row : all_rows) json[name_of(row)] = encode(rows.row(row));
  return json;
}

Json encode(const Sight& sight, std::optional<Duration> timeout) {
  const Board& board = sight.board;
  Json multipliers = Json::array();
  Json arranged = Json::array();
  for (Seat seat = 0; seat < board.points.size(); ++seat) {
    multipliers.push_back(or_null(board.multipliers[seat]));
    arranged.push_back(board.arranged.contains(seat));
  }
  const bool due = board.stage == Stage::staking || board.stage == Stage::arranging;
  return {{"hand", board.hand},
          {"hands", board.hands},
          {"stage", name_of(board.stage)},
          {"banker", or_null(board.banker)},
          {"multipliers", std::move(multipliers)},
          {"arranged", std::move(arranged)},
          {"points", board.points},
          {"cards", encode_or_null(sight.cards)},
          {"rows", encode_or_null(sight.rows)},
          {"timeout_ms", due ? or_null(timeout) : Json()},
          {"showdown", board.showdown ? encode_last(*board.showdown, board.points.size()) : Json()}};
}

Json encode_terms(const Ruleset& ruleset, const Options& options) {
  static const Ruleset standard;
  Json terms = Json::object();
  if (ruleset != standard) terms["judging"] = encode_judging(ruleset);
  if (options.horse) terms["horse"] = to_string(*options.horse);
  return terms;
}

std::unique_ptr<const Event> to_event(Happening happening) {
  return std::make_unique<const ThirteenEvent>(std::move(happening));
}

}  // namespace weiqian::games::thirteen
