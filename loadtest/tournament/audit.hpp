#pragma once

#include "loadtest/tournament/shared_state.hpp"

namespace weiqian::load {

/// Holds a finished tournament's draw and standings against what its entrants saw, and counts each fault in `stats`.
/// With `may_have_missed`, as after a restart, an entrant need not have seen all of its games.
void audit_tournament(const sdk::JsonValue& document, const std::vector<sdk::JsonValue>& standings,
                      const std::vector<EntrantLog>& entrants, bool may_have_missed, RunStats& stats);

}  // namespace weiqian::load
