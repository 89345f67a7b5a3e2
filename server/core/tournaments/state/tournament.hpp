#pragma once

#include "protocol/fairness/fair_stream.hpp"
#include "server/core/storage/tournament_store.hpp"
#include "server/core/tournaments/state/tournament_settings.hpp"

namespace weiqian::core {

struct Entrant {
  enum class State : std::uint8_t {
    entered,
    absent,  // From a Swiss tournament, since they missed a round.
    withdrawn,
    removed,
  };

  PlayerId player;
  State state = State::entered;
  std::size_t back_in = 0;  // The last round in which they came back. Missing that one does not leave them out.

  bool takes_part() const { return state == State::entered || state == State::absent; }
  bool operator==(const Entrant&) const = default;
};
constexpr auto names_of(Entrant::State /*tag*/) {
  return std::to_array<std::string_view>({"entered", "absent", "withdrawn", "removed"});
}

/// A tournament as plain data, and the ways in which it changes. Safe on any thread. Times are the wall clock's.
///
/// A function that returns a flag says whether it changed anything. One that throws a Refusal does so before any
/// change.
struct Tournament : TournamentHeading {
  TournamentSettings settings;
  Secret secret{};
  std::vector<Entrant> entrants;  // In the order in which they came.
  std::vector<tournament::Round> rounds;
  Instant round_began{};
  Instant round_ended{};
  std::int64_t log_read = 0;             // The last entry of the result log that has been counted.
  std::set<TableId> tables_to_end;       // Those of this round that the organiser has ended.
  std::set<std::string> start_requests;  // The HTTP requests that began rounds, where those may be repeated.

  const Entrant* entrant(const PlayerId& player) const;
  /// Of all the entrants, in the order in which they came.
  std::vector<PlayerId> entrant_ids() const;
  /// Those who may be drawn, unless they are out.
  tournament::Field available() const;
  bool takes_entries() const;
  bool round_in_play() const { return status == TournamentStatus::playing && !rounds.back().finished(); }
  /// One of this round's whose result is not in, or null.
  const tournament::Table* table_in_play(const TableId& table) const;
  /// Nothing unless a break is being timed.
  std::optional<Duration> break_left(Instant now) const;
  void check_not_ended() const;
  /// That a player who takes no part now may enter.
  void check_entry(const PlayerId& player, bool by_organiser) const;

  void enter(const PlayerId& player);
  /// The player has shown up, so is not to be left out for a round that they missed or are missing.
  bool come_back(const PlayerId& player);
  bool withdraw(const PlayerId& player);
  bool remove(const PlayerId& player);

  /// Counts a game, unless its table is not one in play.
  void count(const GameResult& result, Instant now);
  /// The last round must be finished. `new_id` names each table.
  void draw(const std::function<TableId()>& new_id, Instant now);
  /// Ends it, if no round is left to play.
  void conclude(Instant now);
  bool cancel(Instant now);
};

}  // namespace weiqian::core
