// The part of MemoryStore that keeps tournaments.

#include <algorithm>

#include "tests/core/support/memory_store.hpp"

namespace weiqian::test {

bool MemoryStore::add_tournament(const core::StoredTournament& tournament) {
  const core::TournamentHeading& heading = tournament.heading;
  if (find_tournament(heading.code) || (heading.request && find_tournament(*heading.request))) return false;
  tournaments.emplace(tournament_news.emplace_back(heading.id), tournament);
  return true;
}

bool MemoryStore::replace_tournament(const core::TournamentWrite& write, core::Instant /*now*/) {
  const core::TournamentId& id = write.tournament.heading.id;
  if (tournament_version(id) != write.tournament.heading.version - 1) return false;
  tournaments.at(id) = write.tournament;
  for (auto& [player, profile] : players) {
    if (std::ranges::count(write.entered, player) != 0) {
      profile.tournament = id;
      entrant_names.erase({id, player});
    }
    if (std::ranges::count(write.released, player) != 0) {
      if (profile.tournament == id) profile.tournament.reset();
      entrant_names.insert({{id, player}, profile.name});
    }
  }
  if (write.urgent) tournament_news.push_back(id);
  return true;
}

std::optional<core::StoredTournament> MemoryStore::find_tournament(const std::string& key) {
  for (const auto& [id, tournament] : tournaments) {
    if (id == key || tournament.heading.code == key || tournament.heading.request == key) return tournament;
  }
  return std::nullopt;
}

std::optional<std::int64_t> MemoryStore::tournament_version(const core::TournamentId& id) {
  return tournaments.contains(id) ? std::optional(tournaments.at(id).heading.version) : std::nullopt;
}

std::vector<core::StoredTournament> MemoryStore::list_tournaments(const std::optional<core::TournamentId>& after,
                                                                  int limit) {
  const auto age = [](const core::StoredTournament& of) { return std::tie(of.heading.created_at, of.heading.id); };
  std::vector<core::StoredTournament> found;
  for (const auto& [id, tournament] : tournaments) {
    if (!after || (tournaments.contains(*after) && age(tournament) < age(tournaments.at(*after))))
      found.push_back(tournament);
  }
  std::ranges::sort(found, std::greater(), age);
  found.resize(std::min(found.size(), static_cast<std::size_t>(limit)));
  return found;
}

std::vector<core::LoggedResult> MemoryStore::tournament_results(const core::TournamentId& id, std::int64_t after) {
  std::vector<core::LoggedResult> found = results(after, std::numeric_limits<int>::max());
  std::erase_if(found, [&](const core::LoggedResult& entry) {
    return !entry.result.tournament || entry.result.tournament->tournament != id;
  });
  return found;
}

std::map<core::PlayerId, core::Profile> MemoryStore::find_profiles(const std::vector<core::PlayerId>& ids) {
  std::map<core::PlayerId, core::Profile> found;
  for (const core::PlayerId& player : ids) {
    if (players.contains(player)) found.emplace(player, players.at(player));
  }
  return found;
}

std::map<core::PlayerId, core::Profile> MemoryStore::find_entrants(const core::TournamentId& id,
                                                                   const std::vector<core::PlayerId>& ids) {
  std::map<core::PlayerId, core::Profile> found = find_profiles(ids);
  for (auto& [player, profile] : found) {
    if (entrant_names.contains({id, player})) profile.name = entrant_names.at({id, player});
  }
  return found;
}

std::map<core::TableId, core::TableTrace> MemoryStore::trace_tables(const std::vector<core::TableId>& tables) {
  std::map<core::TableId, core::TableTrace> traces;
  for (const core::TableId& table : tables) {
    const auto is_its_result = [&](const core::LoggedResult& entry) { return entry.result.table == table; };
    if (live.contains(table)) traces.emplace(table, core::TableTrace::live);
    if (aside.contains(table)) traces.emplace(table, core::TableTrace::set_aside);
    if (std::ranges::any_of(result_log, is_its_result)) traces.emplace(table, core::TableTrace::finished);
  }
  return traces;
}

std::vector<core::TournamentId> MemoryStore::tournaments_under_way() const {
  std::vector<core::TournamentId> ids;
  for (const auto& [id, tournament] : tournaments) {
    if (!tournament.heading.ended()) ids.push_back(id);
  }
  return ids;
}

}  // namespace weiqian::test
