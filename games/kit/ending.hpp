#pragma once

#include <array>
#include <string_view>

namespace weiqian::games {

/// How a game ended: the `reason` of `game_over`. A game declares its own as constants, as those below are.
struct Ending {
  std::string_view name;

  bool operator==(const Ending&) const = default;
  friend constexpr std::string_view name_of(Ending ending) { return ending.name; }
};

namespace endings {

inline constexpr Ending finished{"finished"};
inline constexpr Ending last_seat{"last_seat"};  // Too many left for the rest to play on.
inline constexpr Ending abandoned{"abandoned"};  // This and `expired` give no result.
inline constexpr Ending expired{"expired"};
inline constexpr Ending adjudicated{"adjudicated"};  // It was stopped, and the scores so far stand.

inline constexpr std::array shared{finished, last_seat, abandoned, expired, adjudicated};

}  // namespace endings
}  // namespace weiqian::games
