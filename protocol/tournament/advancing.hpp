#pragma once

// Who plays the next round, and whether there is one.

#include "protocol/seat.hpp"
#include "protocol/tournament/round.hpp"

namespace weiqian::tournament {

bool is_final(const Terms& terms, const Round& round);

/// The seats that go on from one of the round's tables, or that win the final. None in a Swiss tournament.
SeatSet going_on(const Terms& terms, const Round& round, const Table& table);

/// Whom the next round is drawn from, once the last is finished. `available` are the entrants who are willing to play.
///
/// Where a knockout has several players left, but too few for the game, the best who were just put out make up a table.
Field next_field(const Terms& terms, Rounds rounds, const Field& available);

bool is_over(const Terms& terms, Rounds rounds, const Field& available);

}  // namespace weiqian::tournament
