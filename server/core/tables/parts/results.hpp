#pragma once

#include <span>

#include "server/core/tables/state/table_state.hpp"

namespace weiqian::core {

/// No cooldown at all in place of one that has longer to run than its strikes earn, as after a clock that was fast.
Cooldown credible(const Cooldown& cooldown, Duration first_wait, Instant now);
/// The cooldown that a forfeit now earns.
Cooldown after_forfeit(const Cooldown& before, Duration first_wait, Instant now);

/// What a game comes to for each person and as a whole, kept until it is stored.
class Results {
 public:
  explicit Results(const TableState& table) : table_(table) {}

  /// Call it once the game has taken the seat out. The profile's cooldown is stored too, if the table gives any.
  void add_forfeit(const Profile& player, Instant at);
  /// Plays a ranked game out if somebody left it, so that their choice of moment moves nobody's rating.
  void end(Instant at);
  /// The game is about to be abandoned for that. With no game to lose, nobody forfeits.
  void nobody_came() { nobody_came_ = true; }
  /// Call it after end(), for each who stayed.
  void add_finish(const Profile& player, Instant at);

  const std::vector<SeatResult>& unsaved() const { return unsaved_; }
  /// The first so many are stored. Returns their players.
  std::vector<PlayerId> saved(std::size_t count);
  /// Nothing unless the game is over, and was reserved or among two or more people.
  std::optional<GameResult> whole() const;

 private:
  SeatResult& add(const Profile& player, Instant at);
  const games::Standing* standing_of(Seat seat) const;

  const TableState& table_;
  std::vector<SeatResult> unsaved_;
  Instant ended_at_{};
  bool nobody_came_ = false;
  std::optional<SeatSet> winners_played_out_;
};

}  // namespace weiqian::core
