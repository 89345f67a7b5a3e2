#pragma once

// Every route, and the terms on which it is taken. protocol/openapi.json describes them.

#include "server/api/routes/routes.hpp"
#include "server/core/handlers/request_table.hpp"

namespace weiqian::api {

struct Route {
  std::string_view method;
  std::string_view path;
  std::optional<core::KeyScope> scope;  // Nothing if it is public.
  core::Cost cost;
  Answer (*handle)(Call&);
};

/// A route costs what its WebSocket request does, and the reading of its headers.
template <typename Request>
constexpr core::Cost cost_of(int more_worker_us = 0, int more_bytes_stored = 0) {
  const core::Cost cost = core::terms_of<Request>.cost;
  return {cost.loop_us + 50, cost.worker_us + more_worker_us, cost.bytes_out, cost.bytes_stored + more_bytes_stored};
}

inline constexpr std::optional<core::KeyScope> anyone;
inline constexpr std::optional<core::KeyScope> backend = core::KeyScope::backend;

// clang-format off
inline constexpr auto route_table = std::to_array<Route>({
    {"GET",    "/games",                     anyone,  cost_of<request::RuleBook>(),    list_games},
    {"GET",    "/leaderboard",               anyone,  cost_of<request::Leaderboard>(), show_leaderboard},
    {"GET",    "/players/{player}",          anyone,  cost_of<request::Stats>(500),    show_player},
    {"DELETE", "/players/{player}",          backend, cost_of<request::Logout>(5000),  delete_player},
    {"GET",    "/players/{player}/history",  backend, cost_of<request::History>(),     show_history},
    {"POST",   "/players/{player}/sign-out", backend, cost_of<request::Logout>(),      sign_player_out},
    {"POST",   "/tables",                    backend, cost_of<request::Create>(500, core::seat_bytes), open_table},
    {"GET",    "/tables/{table}",            anyone,  cost_of<request::Watch>(2000),   show_table},
    {"DELETE", "/tables/{table}",            backend, cost_of<request::Leave>(1000),   end_table},
    {"GET",    "/tables/{table}/replay",     anyone,  cost_of<request::Replay>(),      show_replay},
    {"POST",   "/tables/{table}/end",        backend, cost_of<request::Leave>(1000),   adjudicate_table},
    {"GET",    "/results",                   backend, cost_of<request::History>(),     list_results},

    {"GET",    "/tournaments",                                       backend, cost_of<request::History>(5000), list_tournaments},
    {"POST",   "/tournaments",                                       backend, cost_of<request::Create>(),      create_tournament},
    {"POST",   "/tournament-estimates",                              backend, cost_of<request::Stats>(50000),  estimate_order},
    {"GET",    "/tournaments/{tournament}",                          anyone,  cost_of<request::Replay>(),      show_tournament},
    {"DELETE", "/tournaments/{tournament}",                          backend, cost_of<request::Leave>(5000),   cancel_tournament},
    {"POST",   "/tournaments/{tournament}/start",                    backend, cost_of<request::Leave>(5000),   start_round},
    {"GET",    "/tournaments/{tournament}/estimate",                 backend, cost_of<request::Stats>(50000),  show_estimate},
    {"GET",    "/tournaments/{tournament}/progress",                 anyone,  cost_of<request::History>(),     show_progress},
    {"GET",    "/tournaments/{tournament}/standings",                anyone,  cost_of<request::Leaderboard>(), show_standings},
    {"GET",    "/tournaments/{tournament}/tables",                   anyone,  cost_of<request::History>(),     list_drawn_tables},
    {"GET",    "/tournaments/{tournament}/entrants",                 backend, cost_of<request::History>(),     list_entrants},
    {"POST",   "/tournaments/{tournament}/entrants",                 backend, cost_of<request::Join>(2000),    add_entrants},
    {"DELETE", "/tournaments/{tournament}/entrants/{player}",        backend, cost_of<request::Leave>(5000),   remove_entrant},
    {"POST",   "/tournaments/{tournament}/entrants/{player}/rename", backend, cost_of<request::Rename>(),      rename_entrant},
});
// clang-format on

}  // namespace weiqian::api
