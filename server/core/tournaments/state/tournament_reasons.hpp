#pragma once

// What only an organiser is refused for, and so no WebSocket request. docs/developers/api.md says what each means.

#include "protocol/reasons.hpp"

namespace weiqian::reasons {

inline constexpr Reason auto_needs_luck{ErrorCode::bad_request, "auto_needs_luck"};
inline constexpr Reason too_few_entrants{ErrorCode::not_allowed, "too_few_entrants"};
inline constexpr Reason round_in_play{ErrorCode::not_allowed, "round_in_play"};
inline constexpr Reason wrong_round{ErrorCode::not_allowed, "wrong_round"};
inline constexpr Reason tournament_over{ErrorCode::not_allowed, "tournament_over"};
inline constexpr Reason not_a_tournament_table{ErrorCode::not_allowed, "not_a_tournament_table"};

}  // namespace weiqian::reasons
