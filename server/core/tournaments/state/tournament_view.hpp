#pragma once

#include <unordered_map>
#include "protocol/json/object_text.hpp"
#include "protocol/tournament/standings.hpp"
#include "server/core/tournaments/state/tournament.hpp"

namespace weiqian::core {

/// Up to `through`, they are still in the running; and up to `absent`, they follow the tournament.
enum class EntrantStatus : std::uint8_t { waiting, playing, bye, through, out, absent, finished, withdrawn, removed };
constexpr auto names_of(EntrantStatus /*tag*/) {
  return std::to_array<std::string_view>(
      {"waiting", "playing", "bye", "through", "out", "absent", "finished", "withdrawn", "removed"});
}

/// Where one entrant stands.
struct EntrantPosition {
  EntrantStatus status = EntrantStatus::waiting;
  std::optional<TableId> table;     // While its game goes on.
  std::optional<std::size_t> rank;  // Nothing before the start, nor while they are still in a knockout.
  double score = 0;
  std::optional<std::size_t> missed;  // The last round at whose table they did not show up.
};

/// One version of a tournament, with all that follows from it. It is worked out on a worker and then only read, so the
/// loop can tell thousands of entrants without ranking any.
struct TournamentView {
  explicit TournamentView(Tournament from);

  /// The fields that the `tournament` message shares with the HTTP API.
  ObjectText summary(bool with_code, std::optional<Duration> next_round_in, const std::optional<TableId>& watch) const;
  /// Nothing unless a break is being timed. A node that has just come back waits `at_least` so long.
  std::optional<Duration> next_round_in(Instant now, Duration at_least) const;
  /// The final, or else a table that still plays.
  std::optional<TableId> table_to_watch() const;
  /// The first few of those who are ranked first, once it is over.
  std::vector<PlayerId> winners() const;

  Tournament tournament;
  std::vector<tournament::Standing> standings;  // Without those who were removed.
  std::unordered_map<PlayerId, EntrantPosition> positions;
  std::vector<TableId> tables_playing;
  std::size_t remaining = 0;
  std::size_t rounds_in_all = 0;
  bool at_final = false;
  std::vector<std::string> champions;  // The names of winners(), for whoever has the store to fill in.
};
using ViewPtr = std::shared_ptr<const TournamentView>;

using Profiles = std::map<PlayerId, Profile>;
/// As it is shown, also for somebody who has been deleted.
std::string name_among(const Profiles& profiles, const PlayerId& player);

/// Entries of the standings, as the HTTP API and the webhook give them.
Json standings_json(const TournamentView& view, std::span<const tournament::Standing> entries, TournamentStore& store,
                    bool with_external_ids);

}  // namespace weiqian::core
