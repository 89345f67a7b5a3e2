#include "protocol/tournament/draw.hpp"

#include <cassert>
#include <numeric>
#include <unordered_map>

#include "protocol/tournament/layout.hpp"
#include "protocol/tournament/standings.hpp"

namespace weiqian::tournament {
namespace {

/// Positions in the list of lots.
using Lots = std::vector<std::size_t>;

/// As Chance::below(), but from two bytes, since a field may have more than 256 players.
std::size_t number_below(Chance& chance, std::size_t n) {
  constexpr std::size_t range = 65'536;
  assert(n <= range);
  for (;;) {
    const std::size_t high = chance.below(256);
    const std::size_t number = 256 * high + chance.below(256);
    if (number < range - range % n) return number % n;
  }
}

/// Takes them out of `order`: those who have had the fewest, and of those the last.
Lots take_byes(Lots& order, std::size_t count, Rounds earlier, const Field& drawn) {
  if (count == 0) return {};
  std::unordered_map<std::string_view, int> had;
  for (const Round& round : earlier) {
    for (const std::string& player : round.byes) ++had[player];
  }
  Lots byes;
  while (byes.size() < count) {
    const auto next = std::ranges::min_element(order.rbegin(), order.rend(), {}, [&](std::size_t lot) {
      const auto found = had.find(drawn[lot]);
      return found == had.end() ? 0 : found->second;
    });
    byes.push_back(*next);
    order.erase(std::next(next).base());
  }
  return byes;
}

}  // namespace

Field draw_lots(const Secret& secret, std::size_t round, Field field) {
  std::ranges::sort(field);
  std::string list;
  for (const std::string& player : field) list.append(player) += '\n';
  FairStream stream(secret, std::array{std::to_string(round), to_hex(sha256(list))});
  for (std::size_t count = field.size(); count > 1; --count) {
    field[count - 1].swap(field[number_below(stream, count)]);
  }
  return field;
}

Round draw_round(const Terms& terms, const Secret& secret, Rounds earlier, Field field) {
  const Field drawn = draw_lots(secret, earlier.size() + 1, std::move(field));
  Lots order(drawn.size());
  std::iota(order.begin(), order.end(), 0);
  if (terms.format == Format::swiss) {
    const std::vector<SwissTotal> totals = swiss_totals(earlier, drawn);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t lot) { return totals[lot]; });
  }

  const Layout layout = lay_out(terms, drawn.size());
  Round round;
  for (const std::size_t lot : take_byes(order, layout.byes, earlier, drawn)) round.byes.push_back(drawn[lot]);
  std::span<std::size_t> unseated(order);
  for (const std::size_t size : layout.sizes) {
    // Seats go by lot in either format, since a game may part equal scores by seat.
    std::ranges::sort(unseated.first(size));
    Table& table = round.tables.emplace_back();
    for (const std::size_t lot : unseated.first(size)) table.players.push_back(drawn[lot]);
    unseated = unseated.subspan(size);
  }
  return round;
}

}  // namespace weiqian::tournament
