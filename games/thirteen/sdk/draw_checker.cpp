// Deals every hand again from the secret.

#include <algorithm>
#include <set>

#include "games/thirteen/sdk/state.hpp"
#include "protocol/fairness/fair_stream.hpp"

namespace weiqian::sdk::cards {
namespace {

std::vector<Cards> deal(Chance& chance) {
  Cards deck;
  for (const char rank : std::string_view("23456789TJQKA")) {
    for (const char suit : std::string_view("cdhs")) deck.push_back({rank, suit});
  }
  shuffle(deck, chance);
  std::vector<Cards> hands;
  for (auto first = deck.begin(); first != deck.end(); first += 13) hands.emplace_back(first, first + 13);
  return hands;
}

using Deals = std::vector<std::vector<Cards>>;

Deals scripted_deals(const JsonValue& script) {
  Deals deals;
  for (const JsonValue& scripted : script["deals"].items()) {
    deals.emplace_back();
    for (const JsonValue& hand : scripted.items()) deals.back().push_back(hand.texts());
  }
  return deals;
}

void deal_up_to(int hand, Deals& deals, Chance& chance) {
  constexpr int most_hands = 1000;
  while (std::ssize(deals) < std::min(hand, most_hands)) deals.push_back(deal(chance));
}

class DealChecker final : public DrawChecker {
 public:
  DealChecker(const TableState& table, const CardState& state) : table_(table), state_(state) {}

  void see_snapshot() override {
    if (!state_.cards.empty() && !table_.you.empty()) hands_.push_back({state_.hand, table_.you.front(), state_.cards});
    if (!state_.showdown) return;
    for (const ShownHand& shown : state_.showdown->seats) {
      hands_.push_back({state_.showdown->hand, shown.seat, all_cards(shown.rows)});
    }
  }

  void see_event(const JsonValue& event) override {
    if (event.type() == "dealt" || event.type() == "showdown") see_snapshot();
  }

  bool saw_nothing() const override { return hands_.empty(); }

  std::string fault(Chance& chance, const JsonValue& script, Language say) const override {
    Deals deals = scripted_deals(script);
    for (const SeenHand& seen : hands_) {
      deal_up_to(seen.hand, deals, chance);
      const auto hand = static_cast<std::size_t>(seen.hand - 1);
      if (hand >= deals.size() || seen.seat >= deals[hand].size() ||
          !std::ranges::is_permutation(seen.cards, deals[hand][seen.seat])) {
        return say("the cards of hand {} do not follow from the secret", "第 {} 手的牌与密钥不符", seen.hand);
      }
    }
    return {};
  }

  std::string summary(Language say) const override {
    std::set<int> deals;
    for (const SeenHand& seen : hands_) deals.insert(seen.hand);
    return say("Cards verified against the commitment (deals: {})", "发牌已按承诺验证（{} 手）", deals.size());
  }

 private:
  struct SeenHand {
    int hand = 0;
    Seat seat = 0;
    Cards cards;
  };

  const TableState& table_;
  const CardState& state_;
  std::vector<SeenHand> hands_;
};

}  // namespace

std::vector<Cards> deal_in(const JsonValue& replay, int hand) {
  const auto secret = from_hex(replay["secret"].text());
  if (!secret) return {};
  FairStream stream(*secret, replay["entropy"].texts());
  Deals deals = scripted_deals(replay["script"]);
  deal_up_to(hand, deals, stream);
  return hand >= 1 && hand <= std::ssize(deals) ? deals[static_cast<std::size_t>(hand - 1)] : std::vector<Cards>();
}

std::unique_ptr<DrawChecker> check_deals(const TableState& table, const CardState& state) {
  return std::make_unique<DealChecker>(table, state);
}

}  // namespace weiqian::sdk::cards
