find_package(Boost 1.81 REQUIRED CONFIG)

weiqian_library(weiqian_core
  SOURCES
    runtime/identifiers.cpp runtime/task.cpp runtime/timeline.cpp
    sessions/messages.cpp sessions/players.cpp sessions/quotas.cpp sessions/rate_limiter.cpp
    sessions/admission.cpp sessions/session_registry.cpp
    tables/state/game_lookup.cpp tables/state/header.cpp tables/state/policy.cpp tables/state/seating.cpp
    tables/state/snapshot.cpp tables/state/stored_json.cpp tables/state/table_state.cpp
    tables/parts/absences.cpp tables/parts/audience.cpp tables/parts/bot_driver.cpp tables/parts/durability.cpp
    tables/parts/lifetime.cpp tables/parts/output_gate.cpp tables/parts/results.cpp tables/parts/stall_watch.cpp
    tables/dormant_tables.cpp tables/journal.cpp tables/table.cpp tables/table_registry.cpp tables/tracker.cpp
    tables/unplayable_tables.cpp
    placement/cluster_placement.cpp placement/lease.cpp placement/placement.cpp
    matchmaking/cluster_matchmaker.cpp matchmaking/lobby.cpp matchmaking/matching.cpp matchmaking/matchmaker.cpp
    matchmaking/rematch_offers.cpp matchmaking/rematches.cpp matchmaking/reservations.cpp
    matchmaking/standalone_matchmaker.cpp
    tournaments/state/tournament.cpp tournaments/state/tournament_record.cpp tournaments/state/tournament_settings.cpp
    tournaments/state/tournament_view.cpp
    tournaments/announcer.cpp tournaments/director.cpp tournaments/drawn_tables.cpp tournaments/estimate.cpp
    tournaments/live_tournament.cpp tournaments/tournament_service.cpp
    accounts/account_service.cpp accounts/authenticator.cpp
    queries/query_service.cpp queries/result_json.cpp
    handlers/account_handler.cpp handlers/control_handler.cpp handlers/dispatcher.cpp handlers/table_handler.cpp
    invariants.cpp server.cpp
  PUBLIC weiqian_kit
  PRIVATE Boost::headers)
# It compiles Boost.JSON, which need not be done again whenever the core changes.
set_source_files_properties(tables/state/stored_json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# One batch, so that the path of a move is optimised as a whole.
set_target_properties(weiqian_core PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
