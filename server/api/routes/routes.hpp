#pragma once

// The handlers that route_table.hpp lists. Each returns its response or throws a Refusal.

#include "server/api/call.hpp"
#include "server/core/matchmaking/reservations.hpp"
#include "server/core/tournaments/state/tournament_view.hpp"

namespace weiqian::api {

// players.cpp
Answer show_leaderboard(Call& call);
Answer show_player(Call& call);
Answer show_history(Call& call);
Answer sign_player_out(Call& call);
Answer delete_player(Call& call);
/// The one that the path names.
core::Future<core::Profile> find_player(const Call& call);

// tables.cpp
Answer list_games(Call& call);
Answer open_table(Call& call);
Answer show_table(Call& call);
Answer show_replay(Call& call);
Answer end_table(Call& call);
Answer adjudicate_table(Call& call);
/// The body's `players`.
std::vector<core::TableOrder::Invitee> read_invitees(const Json& body);

// results.cpp
Answer list_results(Call& call);

// tournaments.cpp
Answer create_tournament(Call& call);
Answer start_round(Call& call);
Answer cancel_tournament(Call& call);
Answer estimate_order(Call& call);
Answer show_estimate(Call& call);
/// The one that the path names.
core::Task<core::ViewPtr> find_tournament(const Call& call);

// tournament_pages.cpp
Answer list_tournaments(Call& call);
Answer show_tournament(Call& call);
Answer show_progress(Call& call);
Answer show_standings(Call& call);
Answer list_drawn_tables(Call& call);

// entrants.cpp
Answer list_entrants(Call& call);
Answer add_entrants(Call& call);
Answer remove_entrant(Call& call);
Answer rename_entrant(Call& call);

}  // namespace weiqian::api
