#include "server/core/tournaments/director.hpp"

#include <fmt/format.h>
#include "server/core/runtime/context.hpp"
#include "server/core/runtime/identifiers.hpp"
#include "server/core/tournaments/state/tournament_reasons.hpp"
#include "server/core/tournaments/state/tournament_record.hpp"

namespace weiqian::core {
namespace {

constexpr int most_tries_at_a_change = 20;

Refusal tournament_contended() { return unavailable(reasons::server_busy, "the tournament is changing too fast"); }

/// Those whose profiles name the tournament, in order of id.
std::vector<PlayerId> members_of(const Tournament& tournament) {
  std::vector<PlayerId> members;
  for (const Entrant& entrant : tournament.entrants) {
    if (entrant.takes_part() && !tournament.ended()) members.push_back(entrant.player);
  }
  std::ranges::sort(members);
  return members;
}

const Profile& profile_among(const Profiles& profiles, const PlayerId& player) {
  const auto found = profiles.find(player);
  if (found == profiles.end()) throw Refusal(ErrorCode::no_such_player, "that player has been deleted");
  return found->second;
}

}  // namespace

ViewPtr Director::create(const TournamentSettings& settings, Secrets& secrets,
                         const std::optional<std::string>& request) {
  for (int tries = 0; tries < most_tries_at_a_change; ++tries) {
    if (const auto first = request ? store_.find_tournament(*request) : std::nullopt) {
      return view_of(read_tournament(*first));
    }
    Tournament made{{.id = new_tournament_id(secrets), .code = new_tournament_code(secrets), .created_at = now_},
                    settings,
                    new_secret(secrets)};
    made.request = request;
    if (store_.add_tournament(write_tournament(made))) return view_of(std::move(made));
  }
  throw tournament_contended();
}

ViewPtr Director::find(const std::string& key, const ViewPtr& known) {
  if (known && store_.tournament_version(known->tournament.id) == known->tournament.version) return known;
  const std::optional<StoredTournament> stored = store_.find_tournament(key);
  if (!stored) throw no_such_tournament();
  return view_of(read_tournament(*stored));
}

ViewPtr Director::view_of(Tournament tournament) {
  const auto view = std::make_shared<TournamentView>(std::move(tournament));
  const std::vector<PlayerId> winners = view->winners();
  const Profiles profiles = store_.find_entrants(view->tournament.id, winners);
  for (const PlayerId& winner : winners) view->champions.push_back(name_among(profiles, winner));
  return view;
}

ViewPtr Director::change(ViewPtr known, News news, const Edit& edit) {
  for (int tries = 0; tries < most_tries_at_a_change; ++tries) {
    known = find(known->tournament.id, known);
    Tournament next = known->tournament;
    if (!edit(next)) return known;
    next.conclude(now_);
    ++next.version;

    TournamentWrite write{.tournament = write_tournament(next), .urgent = news == News::urgent};
    const std::vector<PlayerId> before = members_of(known->tournament);
    const std::vector<PlayerId> after = members_of(next);
    std::ranges::set_difference(after, before, std::back_inserter(write.entered));
    std::ranges::set_difference(before, after, std::back_inserter(write.released));
    if (store_.replace_tournament(write, now_)) return view_of(std::move(next));
  }
  throw tournament_contended();
}

ViewPtr Director::admit(const ViewPtr& known, std::span<const Application> applications,
                        std::vector<std::optional<Refusal>>& refusals) {
  std::vector<PlayerId> players;
  for (const Application& application : applications) players.push_back(application.player);
  const Profiles profiles = store_.find_profiles(players);
  return change(known, News::routine, [&](Tournament& tournament) {
    bool changed = false;
    refusals.clear();
    for (const Application& application : applications) try {
        changed = apply(tournament, application, profiles) || changed;
        refusals.emplace_back();
      } catch (const Refusal& refusal) {
        refusals.emplace_back(refusal);
      }
    return changed;
  });
}

bool Director::apply(Tournament& tournament, const Application& application, const Profiles& profiles) {
  if (const Entrant* entrant = tournament.entrant(application.player)) {
    const bool rejoins = entrant->state == Entrant::State::withdrawn && application.may_be_new;
    if (!rejoins || !tournament.takes_entries()) return tournament.come_back(application.player);
  } else if (!application.may_be_new) {
    throw Refusal(reasons::not_entered, "you are not in that tournament: enter with its `code`");
  }
  tournament.check_entry(application.player, false);
  free_for_entry(profile_among(profiles, application.player), tournament.id);
  tournament.enter(application.player);
  return true;
}

/// Somebody who is out of another tournament has only been following it, and stops.
void Director::free_for_entry(const Profile& player, const TournamentId& id) {
  if (player.tournament.value_or(id) == id) return;
  const ViewPtr other = find(*player.tournament);
  const auto position = other->positions.find(player.id);
  if (position != other->positions.end() && position->second.status <= EntrantStatus::through) {
    throw Refusal(reasons::in_tournament, fmt::format("{} is still in another tournament", player.id));
  }
  withdraw(other, player.id);
}

ViewPtr Director::enrol(const ViewPtr& known, const std::vector<PlayerId>& players) {
  const Profiles profiles = store_.find_profiles(players);
  return change(known, News::urgent, [&](Tournament& tournament) {
    bool changed = false;
    for (const PlayerId& player : players) {
      if (const Entrant* entrant = tournament.entrant(player); entrant != nullptr && entrant->takes_part()) {
        changed = tournament.come_back(player) || changed;
        continue;
      }
      tournament.check_entry(player, true);
      free_for_entry(profile_among(profiles, player), tournament.id);
      tournament.enter(player);
      changed = true;
    }
    return changed;
  });
}

ViewPtr Director::withdraw(const ViewPtr& known, const PlayerId& player) {
  return change(known, News::routine, [&](Tournament& tournament) { return tournament.withdraw(player); });
}

ViewPtr Director::remove(const ViewPtr& known, const PlayerId& player) {
  return change(known, News::urgent, [&](Tournament& tournament) {
    if (tournament.entrant(player) == nullptr) throw no_such_entrant();
    tournament.check_not_ended();
    return tournament.remove(player);
  });
}

ViewPtr Director::start(const ViewPtr& known, Secrets& secrets, std::optional<std::size_t> round,
                        const std::optional<std::string>& request) {
  // By itself, since the results count even if no round can follow them.
  const ViewPtr counted =
      change(known, News::routine, [&](Tournament& tournament) { return count_results(tournament); });
  return change(counted, News::urgent, [&](Tournament& tournament) {
    const std::size_t next = tournament.rounds.size() + 1;
    if (round.value_or(next) < next || (request && tournament.start_requests.contains(*request))) return false;
    tournament.check_not_ended();
    if (round.value_or(next) > next) {
      throw Refusal(reasons::wrong_round, fmt::format("the next round is {}", next)).with_field("round");
    }
    if (tournament.round_in_play()) {
      throw Refusal(reasons::round_in_play, fmt::format("round {} is still being played", next - 1));
    }
    if (request) tournament.start_requests.insert(*request);
    draw(tournament, secrets);
    return true;
  });
}

ViewPtr Director::end_table(const ViewPtr& known, const TableId& table) {
  return change(known, News::urgent, [&](Tournament& tournament) {
    if (tournament.table_in_play(table) == nullptr) {
      throw Refusal(reasons::game_over, "the tournament has no such table in play");
    }
    return tournament.tables_to_end.insert(table).second;
  });
}

ViewPtr Director::cancel(const ViewPtr& known) {
  return change(known, News::urgent, [&](Tournament& tournament) { return tournament.cancel(now_); });
}

ViewPtr Director::advance(const ViewPtr& known, Secrets& secrets, const std::set<PlayerId>& returned, bool may_draw) {
  const auto break_is_over = [&](const Tournament& of) { return may_draw && of.break_left(now_) == Duration::zero(); };
  // Mostly there is nothing to do, which is not worth a copy of a large tournament.
  if (returned.empty() && !break_is_over(known->tournament) && new_results(known->tournament).empty()) return known;

  return change(known, News::routine, [&](Tournament& tournament) {
    bool changed = false;
    for (const PlayerId& player : returned) changed = tournament.come_back(player) || changed;
    changed = count_results(tournament) || changed;
    tournament.conclude(now_);
    if (!break_is_over(tournament)) return changed;
    draw(tournament, secrets);
    return true;
  });
}

std::vector<LoggedResult> Director::new_results(const Tournament& tournament) {
  if (!tournament.round_in_play()) return {};
  std::vector<LoggedResult> results = store_.tournament_results(tournament.id, tournament.log_read);
  // A table that no server can read will never have a result. Once the organiser has ended it, all its seats are level.
  std::vector<TableId> awaited;
  std::ranges::copy_if(tournament.tables_to_end, std::back_inserter(awaited),
                       [&](const TableId& table) { return tournament.table_in_play(table) != nullptr; });
  for (const auto& [table, trace] : store_.trace_tables(awaited)) {
    if (trace != TableTrace::set_aside) continue;
    GameResult& level = results.emplace_back().result;
    level.table = table;
    level.standings.resize(tournament.table_in_play(table)->players.size());
    level.tournament.emplace();
  }
  return results;
}

bool Director::count_results(Tournament& tournament) {
  const std::vector<LoggedResult> results = new_results(tournament);
  for (const auto& [number, result] : results) {
    tournament.count(result, now_);
    tournament.log_read = std::max(tournament.log_read, number);
  }
  return !results.empty();
}

void Director::draw(Tournament& tournament, Secrets& secrets) {
  // No server need have been running when somebody was banned or deleted.
  const tournament::Field available = tournament.available();
  const Profiles profiles = store_.find_profiles(available);
  for (const PlayerId& player : available) {
    if (!profiles.contains(player) || profiles.at(player).banned) tournament.remove(player);
  }
  tournament.conclude(now_);
  if (!tournament.ended()) tournament.draw([&] { return new_table_id(secrets); }, now_);
}

}  // namespace weiqian::core
