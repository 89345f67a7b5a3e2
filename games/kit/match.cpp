#include "games/kit/match.hpp"

#include <algorithm>

#include "protocol/json/values.hpp"
#include "protocol/reasons.hpp"

namespace weiqian::games {

void to_json(Json& json, const Text& text) { json = {{"en", text.en}, {"zh", text.zh}}; }

Result rank_standings(Ending ending, std::vector<Standing> standings, SeatSet playing) {
  const auto merit = [&](const Standing& each) { return std::pair(playing.contains(each.seat), each.score); };
  std::ranges::stable_sort(standings, std::greater(), merit);
  for (Standing& each : standings) {
    each.rank = 1 + static_cast<int>(std::ranges::find(standings, merit(each), merit) - standings.begin());
  }
  const auto leader = playing.empty() ? std::nullopt : std::optional(standings.front().seat);
  return {ending, std::move(standings), leader};
}

Json Match::state(const View& view) const { return Json::parse(state_text(view)); }

Advice Match::hint(Seat /*seat*/) const { throw Refusal(reasons::no_hints, "this game has no hints"); }

}  // namespace weiqian::games
