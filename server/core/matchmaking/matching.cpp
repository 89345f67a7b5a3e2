#include "server/core/matchmaking/matching.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace weiqian::core {

Matching match_tickets(const std::vector<Ticket>& tickets, Duration window, std::size_t least) {
  Matching matching;
  std::map<std::size_t, std::vector<std::size_t>> by_size;
  for (std::size_t index = 0; index < tickets.size(); ++index) {
    std::vector<std::size_t>& alike = by_size[tickets[index].size];
    alike.push_back(index);
    if (alike.size() < tickets[index].size) continue;
    std::vector<Ticket>& table = matching.tables.emplace_back();
    for (const std::size_t seated : std::exchange(alike, {})) table.push_back(tickets[seated]);
  }

  std::vector<std::size_t> rest;
  for (const auto& [size, alike] : by_size) rest.insert(rest.end(), alike.begin(), alike.end());
  std::ranges::sort(rest);
  for (auto next = rest.begin(); next != rest.end() && tickets[*next].waited >= window;) {
    if (static_cast<std::size_t>(rest.end() - next) < least) {
      matching.unmatched.push_back(tickets[*next++].player);
      continue;
    }
    const std::size_t size = tickets[*next].size;
    std::vector<Ticket>& table = matching.tables.emplace_back();
    while (next != rest.end() && table.size() < size) table.push_back(tickets[*next++]);
  }
  return matching;
}

QueueDraw draw_queue(const std::vector<Ticket>& tickets, Duration window, const games::Registry& registry,
                     Secrets& secrets) {
  // In a cluster, another node may play a game that this one does not.
  const games::Game* game = tickets.empty() ? nullptr : registry.find_game(tickets.front().game);
  if (game == nullptr) return {};
  Matching matching = match_tickets(tickets, window, game->seats(Mode::online).value().least);
  QueueDraw draw{.unmatched = std::move(matching.unmatched)};
  for (const std::vector<Ticket>& table : matching.tables) {
    TableRecord& record = draw.tables.emplace_back(draft_table(secrets, ranked_rules(*game), Mode::online));
    for (const Ticket& ticket : table) record.seats.add({.player = ticket.player, .name = ticket.name});
  }
  return draw;
}

}  // namespace weiqian::core
