weiqian_library(weiqian_api
  SOURCES api.cpp authorisation.cpp call.cpp csv.cpp idempotency.cpp live_games.cpp openapi.cpp problem.cpp
          tournament_json.cpp routes/players.cpp routes/results.cpp routes/tables.cpp
          routes/entrants.cpp routes/tournament_pages.cpp routes/tournaments.cpp
  PUBLIC weiqian_core weiqian_net)
weiqian_embed(weiqian_api FUNCTION weiqian::api::openapi_source BASE "${PROJECT_SOURCE_DIR}/protocol" FILES openapi.json)
