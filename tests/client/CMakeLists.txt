file(GLOB game_tests CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*/tests/terminal/*.cpp")
weiqian_test(client_test
  SOURCES ../core/support/rig.cpp support/player.cpp address_test.cpp draw_verifier_test.cpp estimate_test.cpp
          game_flow_test.cpp line_test.cpp overview_test.cpp play_test.cpp profile_test.cpp session_test.cpp
          socket_test.cpp tournament_test.cpp waiting_test.cpp words_test.cpp ${game_tests}
  LIBRARIES weiqian_terminal weiqian_core_fakes)
target_compile_definitions(client_test PRIVATE WEIQIAN_SERVER_PROGRAM="$<TARGET_FILE:weiqian-server>")
add_dependencies(client_test weiqian-server)

# A test that runs bin/dice-player or the other players asks for the fixture `cpp_player`.
if(WEIQIAN_SANITIZE)
  set(example_flags -fsanitize=${WEIQIAN_SANITIZE})
endif()
add_test(NAME cpp_player_build
  COMMAND "${CMAKE_COMMAND}" "-DINSTALLED=${PROJECT_BINARY_DIR}/tests/games/installed"
          "-DEXAMPLE=${PROJECT_SOURCE_DIR}/examples/cpp-player" "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/cpp-player"
          "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${example_flags}" "-DPROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/build_example.cmake")
set_tests_properties(cpp_player_build PROPERTIES FIXTURES_REQUIRED installation FIXTURES_SETUP cpp_player)
