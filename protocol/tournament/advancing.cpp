#include "protocol/tournament/advancing.hpp"

#include <unordered_set>

namespace weiqian::tournament {

bool is_final(const Terms& terms, const Round& round) {
  return terms.format == Format::knockout && round.tables.size() == 1 && round.byes.empty();
}

SeatSet going_on(const Terms& terms, const Round& round, const Table& table) {
  if (terms.format == Format::swiss) return {};
  // Whoever left has the last place, so one less than the table's size is all who stayed, if anybody left.
  const std::size_t places = is_final(terms, round) ? 1 : std::min(terms.advance, table.players.size() - 1);
  SeatSet seats;
  for (Seat seat = 0; seat < table.outcomes.size(); ++seat) {
    const Outcome& outcome = table.outcomes[seat];
    if (!outcome.left && static_cast<std::size_t>(outcome.place) <= places) seats.insert(seat);
  }
  return seats;
}

Field next_field(const Terms& terms, Rounds rounds, const Field& available) {
  if (rounds.empty() || terms.format == Format::swiss) return available;
  const std::unordered_set<std::string_view> willing(available.begin(), available.end());
  const Round& last = rounds.back();
  Field field;
  std::vector<std::pair<const Outcome*, const std::string*>> beaten;
  for (const Table& table : last.tables) {
    const SeatSet through = going_on(terms, last, table);
    for (Seat seat = 0; seat < table.outcomes.size(); ++seat) {
      if (table.outcomes[seat].left || !willing.contains(table.players[seat])) continue;
      if (through.contains(seat)) {
        field.push_back(table.players[seat]);
      } else {
        beaten.emplace_back(&table.outcomes[seat], &table.players[seat]);
      }
    }
  }
  std::ranges::copy_if(last.byes, std::back_inserter(field), [&](const auto& each) { return willing.contains(each); });

  const bool short_of_a_table = field.size() > 1 && field.size() < terms.min_table_size;
  if (short_of_a_table && field.size() + beaten.size() >= terms.min_table_size) {
    std::ranges::stable_sort(beaten, {},
                             [](const auto& each) { return std::pair(each.first->place, -each.first->score); });
    for (auto next = beaten.begin(); field.size() < terms.min_table_size; ++next) field.push_back(*next->second);
  }
  return field;
}

bool is_over(const Terms& terms, Rounds rounds, const Field& available) {
  if (rounds.empty() || !rounds.back().finished()) return false;
  if (terms.format == Format::swiss) return rounds.size() >= terms.rounds;
  return next_field(terms, rounds, available).size() < terms.min_table_size;
}

}  // namespace weiqian::tournament
