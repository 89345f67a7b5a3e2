// A seat at Thirteen.

#include <algorithm>
#include <span>

#include "loadtest/users/game_driver.hpp"
#include "loadtest/wire/json_scanner.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::load {
namespace {

using Cards = std::array<std::string, 13>;

/// Sets before single cards and high before low, from the back row forward. That seldom fouls, and needs no search.
Cards strongest_first(const Cards& dealt) {
  const auto strength = [&](const std::string& card) {
    const char rank = card.at(0);
    return std::pair(std::ranges::count_if(dealt, [&](const std::string& other) { return other.starts_with(rank); }),
                     std::string_view("23456789TJQKA").find(rank));
  };
  Cards sorted = dealt;
  std::ranges::sort(sorted, std::greater(), strength);
  return sorted;
}

class CardDriver final : public GameDriver {
 public:
  void take_state(const Json& state, Seat /*own*/) override {
    take_deal(state);
    if (state.at("stage") != "arranging" || !state.at("rows").is_null()) cards_.reset();
  }

  std::optional<Move> take_event(std::string_view type, std::string_view event, Seat own) override {
    if (type == "dealt") take_deal(Json::parse(event));
    if (type == "showdown") check_showdown(Json::parse(event));
    if (type != "arranged") return std::nullopt;
    const auto seat = static_cast<Seat>(JsonScanner(event).at("seat").number());
    if (seat == own) cards_.reset();
    return Move{seat, hand_};
  }

  void check_result(const Json& result) const override {
    const Json& standings = result.at("standings");
    if (result.at("reason") == "finished" && standings.empty()) throw std::runtime_error("a game has no standings");
  }

  std::optional<std::int64_t> awaited() const override { return cards_ ? std::optional(hand_) : std::nullopt; }

  std::string move(std::int64_t step) const override {
    const Cards cards = strongest_first(cards_.value());
    const std::span all(cards);
    return Json{{"type", "arrange"},
                {"hand", step},
                {"back", all.first(5)},
                {"middle", all.subspan(5, 5)},
                {"front", all.last(3)}}
        .dump();
  }

 private:
  void take_deal(const Json& fields) {
    hand_ = fields.at("hand").get<std::int64_t>();
    cards_.reset();
    if (const Json cards = fields.value("cards", Json()); !cards.is_null()) cards_ = cards.get<Cards>();
  }

  static void check_showdown(const Json& showdown) {
    int points = 0;
    for (const Json& seat : showdown.at("seats")) points += seat.at("points").get<int>();
    if (points != 0) throw std::runtime_error("a showdown's points do not add up to 0");
  }

  std::int64_t hand_ = 0;
  std::optional<Cards> cards_;  // Until they are set.
};

}  // namespace

const GameModule& thirteen_module() {
  static constexpr GameModule module{"thirteen", "move", make_driver<CardDriver>};
  return module;
}

}  // namespace weiqian::load
