#pragma once

// The reasons that the server and the game kit give. `refusals` in core.schema.json says what each means.

#include "protocol/refusal.hpp"

namespace weiqian::reasons {

inline constexpr Reason not_json{ErrorCode::bad_json, "not_json"};
inline constexpr Reason number_too_large{ErrorCode::bad_json, "number_too_large"};
inline constexpr Reason too_deep{ErrorCode::bad_json, "too_deep"};

inline constexpr Reason not_an_object{ErrorCode::bad_request, "not_an_object"};
inline constexpr Reason missing_field{ErrorCode::bad_request, "missing_field"};
inline constexpr Reason invalid_field{ErrorCode::bad_request, "invalid_field"};
inline constexpr Reason name_blank{ErrorCode::bad_request, "name_blank"};
inline constexpr Reason name_too_long{ErrorCode::bad_request, "name_too_long"};
inline constexpr Reason name_has_control{ErrorCode::bad_request, "name_has_control"};
inline constexpr Reason name_forbidden{ErrorCode::bad_request, "name_forbidden"};
inline constexpr Reason names_alike{ErrorCode::bad_request, "names_alike"};
inline constexpr Reason password_too_short{ErrorCode::bad_request, "password_too_short"};
inline constexpr Reason password_too_long{ErrorCode::bad_request, "password_too_long"};
inline constexpr Reason unknown_game{ErrorCode::bad_request, "unknown_game"};
inline constexpr Reason unknown_ruleset{ErrorCode::bad_request, "unknown_ruleset"};
inline constexpr Reason mode_not_offered{ErrorCode::bad_request, "mode_not_offered"};
inline constexpr Reason wrong_seat_count{ErrorCode::bad_request, "wrong_seat_count"};
inline constexpr Reason clock_out_of_range{ErrorCode::bad_request, "clock_out_of_range"};

inline constexpr Reason wrong_login{ErrorCode::bad_login, "wrong_login"};
inline constexpr Reason wrong_password{ErrorCode::bad_login, "wrong_password"};

inline constexpr Reason username_in_use{ErrorCode::username_taken, "username_in_use"};
inline constexpr Reason username_alike{ErrorCode::username_taken, "username_alike"};

inline constexpr Reason already_seated{ErrorCode::already_playing, "already_seated"};
inline constexpr Reason in_queue{ErrorCode::already_playing, "in_queue"};
inline constexpr Reason in_tournament{ErrorCode::already_playing, "in_tournament"};

inline constexpr Reason no_seat{ErrorCode::not_at_table, "no_seat"};
inline constexpr Reason other_table{ErrorCode::not_at_table, "other_table"};
inline constexpr Reason left_game{ErrorCode::not_at_table, "left_game"};
inline constexpr Reason nothing_to_rematch{ErrorCode::not_at_table, "nothing_to_rematch"};

inline constexpr Reason unknown_code{ErrorCode::no_such_table, "unknown_code"};
inline constexpr Reason unknown_table{ErrorCode::no_such_table, "unknown_table"};
inline constexpr Reason table_closed{ErrorCode::no_such_table, "table_closed"};
inline constexpr Reason no_replay{ErrorCode::no_such_table, "no_replay"};

inline constexpr Reason seats_taken{ErrorCode::table_full, "seats_taken"};
inline constexpr Reason too_many_spectators{ErrorCode::table_full, "too_many_spectators"};

inline constexpr Reason already_signed_in{ErrorCode::not_allowed, "already_signed_in"};
inline constexpr Reason already_registered{ErrorCode::not_allowed, "already_registered"};
inline constexpr Reason no_account{ErrorCode::not_allowed, "no_account"};
inline constexpr Reason no_guests{ErrorCode::not_allowed, "no_guests"};
inline constexpr Reason door_closed{ErrorCode::not_allowed, "door_closed"};
inline constexpr Reason external_player{ErrorCode::not_allowed, "external_player"};
inline constexpr Reason not_in_queue{ErrorCode::not_allowed, "not_in_queue"};
inline constexpr Reason sandbox_only{ErrorCode::not_allowed, "sandbox_only"};
inline constexpr Reason seating_closed{ErrorCode::not_allowed, "seating_closed"};
inline constexpr Reason not_host{ErrorCode::not_allowed, "not_host"};
inline constexpr Reason no_such_seat{ErrorCode::not_allowed, "no_such_seat"};
inline constexpr Reason own_seat{ErrorCode::not_allowed, "own_seat"};
inline constexpr Reason rematch_closed{ErrorCode::not_allowed, "rematch_closed"};
inline constexpr Reason too_few_seats{ErrorCode::not_allowed, "too_few_seats"};
inline constexpr Reason already_ready{ErrorCode::not_allowed, "already_ready"};
inline constexpr Reason already_started{ErrorCode::not_allowed, "already_started"};
inline constexpr Reason not_started{ErrorCode::not_allowed, "not_started"};
inline constexpr Reason game_over{ErrorCode::not_allowed, "game_over"};
inline constexpr Reason game_not_over{ErrorCode::not_allowed, "game_not_over"};
inline constexpr Reason ranked_game{ErrorCode::not_allowed, "ranked_game"};
inline constexpr Reason stalled{ErrorCode::not_allowed, "stalled"};
inline constexpr Reason not_watching{ErrorCode::not_allowed, "not_watching"};
inline constexpr Reason not_a_move{ErrorCode::not_allowed, "not_a_move"};
inline constexpr Reason no_hints{ErrorCode::not_allowed, "no_hints"};
inline constexpr Reason entry_closed{ErrorCode::not_allowed, "entry_closed"};
inline constexpr Reason invitation_only{ErrorCode::not_allowed, "invitation_only"};
inline constexpr Reason tournament_full{ErrorCode::not_allowed, "tournament_full"};
inline constexpr Reason not_entered{ErrorCode::not_allowed, "not_entered"};

inline constexpr Reason too_many_messages{ErrorCode::rate_limited, "too_many_messages"};
inline constexpr Reason too_many_emotes{ErrorCode::rate_limited, "too_many_emotes"};
inline constexpr Reason too_many_renames{ErrorCode::rate_limited, "too_many_renames"};
inline constexpr Reason too_many_guests{ErrorCode::rate_limited, "too_many_guests"};
inline constexpr Reason too_many_logins{ErrorCode::rate_limited, "too_many_logins"};
inline constexpr Reason too_many_codes{ErrorCode::rate_limited, "too_many_codes"};
inline constexpr Reason over_quota{ErrorCode::rate_limited, "over_quota"};

inline constexpr Reason database_away{ErrorCode::unavailable, "database_away"};
inline constexpr Reason storage_full{ErrorCode::unavailable, "storage_full"};
inline constexpr Reason storage_failed{ErrorCode::unavailable, "storage_failed"};
inline constexpr Reason jwks_away{ErrorCode::unavailable, "jwks_away"};
inline constexpr Reason server_busy{ErrorCode::unavailable, "server_busy"};
inline constexpr Reason server_full{ErrorCode::unavailable, "server_full"};
inline constexpr Reason table_moving{ErrorCode::unavailable, "table_moving"};
inline constexpr Reason replay_unreadable{ErrorCode::unavailable, "replay_unreadable"};

// clang-format off
inline constexpr std::array shared{
    not_json, number_too_large, too_deep,
    not_an_object, missing_field, invalid_field, name_blank, name_too_long, name_has_control, names_alike,
    password_too_short, password_too_long, unknown_game, unknown_ruleset, mode_not_offered, wrong_seat_count,
    clock_out_of_range, name_forbidden,
    wrong_login, wrong_password,
    username_in_use, username_alike,
    already_seated, in_queue, in_tournament,
    no_seat, other_table, left_game, nothing_to_rematch,
    unknown_code, unknown_table, table_closed, no_replay,
    seats_taken, too_many_spectators,
    already_signed_in, already_registered, no_account, not_in_queue, sandbox_only, seating_closed, not_host,
    no_such_seat, own_seat, rematch_closed, too_few_seats, already_ready, already_started, not_started, game_over,
    game_not_over, ranked_game, stalled, not_watching, not_a_move, no_hints, no_guests, external_player,
    door_closed,
    entry_closed, invitation_only, tournament_full, not_entered,
    too_many_messages, too_many_emotes, too_many_renames, too_many_guests, too_many_logins, too_many_codes,
    over_quota,
    database_away, storage_full, storage_failed, server_busy, server_full, table_moving, replay_unreadable, jwks_away,
};
// clang-format on

}  // namespace weiqian::reasons
