#include "protocol/tournament/standings.hpp"

#include <numeric>
#include <unordered_map>

#include "protocol/tournament/advancing.hpp"

namespace weiqian::tournament {
namespace {

/// Calls `visit(position in players, number of the round, table, seat)` for each time that one of the players was
/// drawn, earliest first. The table is null for a bye.
template <typename Visit>
void for_each_appearance(Rounds rounds, const Field& players, Visit visit) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const std::string& player : players) positions.emplace(player, positions.size());
  for (std::size_t number = 1; number <= rounds.size(); ++number) {
    const auto appear = [&](const std::string& player, const Table* table, Seat seat) {
      if (const auto found = positions.find(player); found != positions.end())
        visit(found->second, number, table, seat);
    };
    for (const std::string& player : rounds[number - 1].byes) appear(player, nullptr, 0);
    for (const Table& table : rounds[number - 1].tables) {
      for (Seat seat = 0; seat < table.players.size(); ++seat) appear(table.players[seat], &table, seat);
    }
  }
}

/// What is earned by finishing level with all of a table, and so by a bye.
constexpr std::int64_t half_marks = 50 * SwissTotal::parts;

void add_game(SwissTotal& total, const Table& table, const Outcome& own) {
  const std::int64_t seats = std::ssize(table.outcomes);
  std::int64_t halves = -1;  // Nobody is their own equal.
  std::int64_t lead = 0;
  for (const Outcome& other : table.outcomes) {
    if (own.rank <= other.rank) halves += own.rank < other.rank ? 2 : 1;
    lead += own.score - other.score;
  }
  if (!own.left) total.points += half_marks * halves / (seats - 1);
  total.margin += SwissTotal::parts * lead / seats;
}

/// How far somebody got in a knockout. More is better.
struct Reach {
  static constexpr int undecided = 0;
  static constexpr int gave_up = -static_cast<int>(max_seats) - 1;

  std::size_t round = 0;
  int minus_place = undecided;

  auto operator<=>(const Reach&) const = default;
};

std::vector<Reach> knockout_reaches(const Terms& terms, Rounds rounds, const Field& entrants, const Field& available) {
  std::vector<Reach> reaches(entrants.size());
  if (rounds.empty()) return reaches;
  for_each_appearance(rounds, entrants, [&](std::size_t who, std::size_t number, const Table* table, Seat seat) {
    if (table == nullptr || going_on(terms, rounds[number - 1], *table).contains(seat)) {
      reaches[who] = {number + 1, Reach::gave_up};  // Unless they turn up in that round, or are waiting for it.
    } else if (table->finished()) {
      reaches[who] = {number, table->outcomes[seat].left ? Reach::gave_up : -table->outcomes[seat].place};
    } else {
      reaches[who] = {number, Reach::undecided};
    }
  });
  Field waiting = rounds.back().finished() ? next_field(terms, rounds, available) : available;
  std::ranges::sort(waiting);
  for (std::size_t who = 0; who < entrants.size(); ++who) {
    const bool goes_on = rounds.back().finished() || reaches[who].round > rounds.size();
    if (goes_on && std::ranges::binary_search(waiting, entrants[who])) reaches[who] = {rounds.size() + 1};
  }
  return reaches;
}

template <typename Merit>
std::vector<Standing> ranked_by(const std::vector<Merit>& merits, std::vector<Standing> entries) {
  std::vector<std::size_t> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t who) { return merits[who]; });
  std::vector<Standing> ranked;
  ranked.reserve(order.size());
  for (std::size_t at = 0; at < order.size(); ++at) {
    entries[order[at]].rank = at > 0 && merits[order[at]] == merits[order[at - 1]] ? ranked.back().rank : at + 1;
    ranked.push_back(std::move(entries[order[at]]));
  }
  return ranked;
}

}  // namespace

std::vector<SwissTotal> swiss_totals(Rounds rounds, const Field& players) {
  std::vector<SwissTotal> totals(players.size());
  for_each_appearance(rounds, players, [&](std::size_t who, std::size_t /*number*/, const Table* table, Seat seat) {
    if (table == nullptr) {
      totals[who].points += half_marks;
    } else if (table->finished()) {
      add_game(totals[who], *table, table->outcomes[seat]);
    }
  });
  return totals;
}

std::vector<Standing> standings(const Terms& terms, Rounds rounds, const Field& entrants, const Field& available) {
  std::vector<Standing> entries;
  entries.reserve(entrants.size());
  for (const std::string& player : entrants) entries.push_back({player});
  for_each_appearance(rounds, entrants, [&](std::size_t who, std::size_t number, const Table* table, Seat seat) {
    entries[who].round = number;
    if (table != nullptr && table->finished()) entries[who].score = table->outcomes[seat].score;
  });
  if (terms.format == Format::knockout) {
    return ranked_by(knockout_reaches(terms, rounds, entrants, available), std::move(entries));
  }
  const std::vector<SwissTotal> totals = swiss_totals(rounds, entrants);
  for (std::size_t who = 0; who < entries.size(); ++who) {
    entries[who].score = static_cast<double>(totals[who].points) / SwissTotal::parts;
  }
  return ranked_by(totals, std::move(entries));
}

}  // namespace weiqian::tournament
