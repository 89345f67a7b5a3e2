find_package(Boost 1.81 REQUIRED CONFIG)

file(GLOB game_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*/sdk/*.cpp")
weiqian_library(weiqian_sdk
  SOURCES address.cpp client.cpp draw_verifier.cpp entry.cpp fairness_verifier.cpp game_flow.cpp json_value.cpp
          player.cpp session.cpp socket.cpp table_state.cpp tournament_flow.cpp tournament_state.cpp
          ${game_sources}
  PUBLIC weiqian_protocol
  PRIVATE Boost::headers OpenSSL::SSL Threads::Threads)
# A client sends a few messages a second, so optimising Beast would only lengthen the build.
set_source_files_properties(socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
