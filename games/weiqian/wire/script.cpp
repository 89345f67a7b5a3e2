#include "games/weiqian/wire/script.hpp"

#include <fmt/core.h>

#include "games/weiqian/rules/ruleset.hpp"
#include "protocol/json/fields.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::dice {
namespace {

std::vector<Seat> scripted_order(const Json& list, std::optional<std::size_t> seats) {
  if (!list.is_array() || list.size() < least_seats || list.size() > most_seats) {
    Fields::refuse("script.order", fmt::format("must be a list of {} to {} seats", least_seats, most_seats));
  }
  const std::size_t count = seats.value_or(list.size());
  std::vector<Seat> order;
  SeatSet listed;
  for (const Json& item : list) {
    const auto seat = static_cast<Seat>(whole_number(item).value_or(-1));
    if (seat < count) listed.insert(seat);
    order.push_back(seat);
  }
  if (order.size() != count || listed.size() != count) {
    Fields::refuse("script.order", fmt::format("must list each seat from 0 to {} once", count - 1));
  }
  return order;
}

Dice scripted_dice(const Json& list, std::size_t index) {
  Dice dice{};
  for (std::size_t at = 0; at < dice.size(); ++at) {
    const auto face = list.is_array() && list.size() == dice.size() ? whole_number(list[at]).value_or(0) : 0;
    if (face < 1 || face > 6) Fields::refuse(fmt::format("script.throws[{}]", index), "must be six dice, each 1 to 6");
    dice[at] = static_cast<Face>(face);
  }
  return dice;
}

}  // namespace

Script read_script(const Json& json, std::optional<std::size_t> seats) {
  if (!json.is_object()) Fields::refuse("script", "must be an object");
  const Fields fields(json);
  Script script;
  if (const Json* order = fields.find("order")) script.order = scripted_order(*order, seats);
  if (const Json* throws = fields.find("throws")) {
    if (!throws->is_array()) Fields::refuse("script.throws", "must be a list");
    for (const Json& dice : *throws) script.throws.push_back(scripted_dice(dice, script.throws.size()));
  }
  return script;
}

}  // namespace weiqian::games::dice
