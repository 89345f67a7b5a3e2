#pragma once

// A table of Thirteen as the server drives it: JSON in, messages out.

#include "games/kit/playthrough.hpp"
#include "games/thirteen/tests/cards.hpp"
#include "games/thirteen/wire/game.hpp"
#include "games/thirteen/wire/wire.hpp"
#include "protocol/json/values.hpp"

namespace weiqian::games::thirteen {

inline std::shared_ptr<const Rules> standard_rules() { return game().bundled_rules().front(); }

inline Playthrough open_table(std::size_t seats, const Json& options, const std::vector<Deal>& deals = {}) {
  Setup setup{standard_rules(), Mode::private_table, seats, standard_rules()->read_options(options)};
  Json listed = Json::array();
  for (const Deal& deal : deals) {
    listed.push_back(Json::array());
    for (const Hand& hand : deal) listed.back().push_back(encode(hand));
  }
  if (!deals.empty()) setup.script = Json{{"deals", listed}}.dump();
  return {std::move(setup), Secret{}};
}

inline Json request_to_set(const Arrangement& rows) {
  Json request = encode(rows);
  request["type"] = "arrange";
  return request;
}

}  // namespace weiqian::games::thirteen
