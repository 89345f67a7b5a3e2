#include <fmt/core.h>

#include "games/thirteen/rules/reasons.hpp"
#include "games/thirteen/wire/wire.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {
namespace {

void decode_cards(const Json& list, std::string_view field, std::span<Card> cards) {
  if (!list.is_array()) Fields::refuse(field, "must be a list of cards");
  if (list.size() != cards.size()) {
    Fields::refuse(field, fmt::format("must have {} cards, not {}", cards.size(), list.size()));
  }
  for (std::size_t index = 0; index < cards.size(); ++index) {
    const Json& item = list[index];
    const auto card = item.is_string() ? parse_card(item.get_ref<const std::string&>()) : std::nullopt;
    if (!card) Fields::refuse(field, fmt::format("has {}, which is not a card such as As, Td or 2c", excerpt_of(item)));
    cards[index] = *card;
  }
}

Deal decode_deal(const Json& hands, const std::string& field, std::optional<std::size_t> seats) {
  if (!hands.is_array() || hands.size() < seats.value_or(fewest_seats) || hands.size() > seats.value_or(most_seats)) {
    Fields::refuse(field, seats ? fmt::format("must list a hand for each of the {} seats", *seats)
                                : fmt::format("must list {} to {} hands, one per seat", fewest_seats, most_seats));
  }
  Deal deal(hands.size());
  CardSet dealt;
  for (Seat seat = 0; seat < deal.size(); ++seat) {
    decode_cards(hands[seat], fmt::format("{}[{}]", field, seat), deal[seat]);
    for (const Card card : deal[seat]) {
      if (dealt.contains(card)) Fields::refuse(field, fmt::format("deals {} twice", to_string(card)));
      dealt.insert(card);
    }
  }
  return deal;
}

}  // namespace

Options decode_options(const Json& options) {
  const Fields fields(options);
  Options read{fields.choice<Ties>("ties"), fields.choice<Scoring>("scoring")};
  if (const auto horse = fields.optional_text("horse")) read.horse = parse_card(*horse);
  if (read.ties == Ties::banker && read.scoring != Scoring::banker) {
    Fields::refuse("ties", "can be banker only when `scoring` is banker", reasons::ties_need_banker);
  }
  return read;
}

std::vector<Deal> decode_script(const Json& script, const Ruleset& ruleset, std::optional<std::size_t> seats) {
  const Json& listed = Fields(script).array("deals");
  const std::size_t most = std::max(static_cast<std::size_t>(ruleset.hands), most_seats);  // Each seat may bank once.
  if (listed.size() > most) Fields::refuse("deals", fmt::format("must list {} deals at most", most));
  std::vector<Deal> deals;
  for (const Json& hands : listed) {
    deals.push_back(decode_deal(hands, fmt::format("deals[{}]", deals.size()), seats));
    seats = deals.back().size();
  }
  return deals;
}

Arrangement decode_arrangement(const Json& request) {
  Arrangement rows;
  for (const Row row : all_rows) decode_cards(Fields(request).array(name_of(row)), name_of(row), rows.row(row));
  return rows;
}

}  // namespace weiqian::games::thirteen
