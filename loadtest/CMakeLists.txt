find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)

weiqian_library(weiqian_load
  SOURCES event_loop.cpp metrics/histogram.cpp metrics/table_tracker.cpp metrics/usage.cpp peers/clients.cpp report.cpp
          run.cpp tournament/audit.cpp tournament/entrant.cpp tournament/organiser.cpp tournament/tournament_run.cpp
          users/guest.cpp users/run_context.cpp users/simulated_client.cpp users/spectator.cpp
          users/table_follower.cpp users/table_guest.cpp users/virtual_user.cpp wire/websocket_client.cpp
  PUBLIC weiqian_sdk weiqian_sockets
  PRIVATE CURL::libcurl Threads::Threads)
weiqian_game_modules(weiqian_load FOLDER loadtest NAMESPACE load HEADER loadtest/users/game_driver.hpp)

weiqian_program(weiqian-loadtest SOURCES main.cpp LIBRARIES weiqian_load weiqian_quantities CLI11::CLI11)
install(TARGETS weiqian-loadtest)
