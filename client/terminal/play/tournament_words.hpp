#pragma once

// What the client says about a tournament.

#include "client/terminal/text/phrases.hpp"
#include "sdk/cpp/tournament_state.hpp"

namespace weiqian::terminal {

using sdk::TournamentState;

/// How many have come, the round, and the tables that still play; or who won.
std::string progress_text(const TournamentState& tournament, Language say);
/// Where this player stands.
Line standing_line(const TournamentState& tournament, Language say);
/// What the next round waits for, with the time that is `left` if it is timed. Empty while tables play, or at the end.
std::string next_round_text(const TournamentState& tournament, std::optional<Duration> left, Language say);
/// How to check the draw, once that can be done.
Lines checking_lines(const TournamentState& tournament, Language say);

}  // namespace weiqian::terminal
