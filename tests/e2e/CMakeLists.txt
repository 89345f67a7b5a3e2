# Debian's own Python is the one that sees Debian's pytest and websockets.
find_program(WEIQIAN_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(wall-clock MODULE harness/faults/wall_clock.cpp)
target_compile_options(wall-clock PRIVATE -O2)
set_target_properties(wall-clock PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# Each file is a test of its own, so that CTest runs them side by side. It is run again on three nodes, unless it uses
# no server or is marked `own_setup` as a whole.
file(GLOB files CONFIGURE_DEPENDS */test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM stem)
  string(REGEX REPLACE "^test_" "e2e_" name "${stem}")
  add_test(NAME ${name} COMMAND "${WEIQIAN_PYTHON}" -B -m pytest "${file}")
  set(names ${name})
  file(STRINGS "${file}" uses_server REGEX "^async def test_")
  file(STRINGS "${file}" own_setup REGEX "^pytestmark = .*own_setup")
  if(uses_server AND NOT own_setup)
    add_test(NAME ${name}_on_three_nodes COMMAND "${WEIQIAN_PYTHON}" -B -m pytest "${file}" --cluster)
    list(APPEND names ${name}_on_three_nodes)
  endif()
  set_tests_properties(${names} PROPERTIES
    ENVIRONMENT "WEIQIAN_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" LABELS e2e TIMEOUT 1200)
  file(STRINGS "${file}" uses_example REGEX "own-game-server")
  if(uses_example)
    set_tests_properties(${names} PROPERTIES FIXTURES_REQUIRED own_game)
  endif()
  file(STRINGS "${file}" uses_player REGEX "dice-player")
  if(uses_player)
    set_property(TEST ${names} APPEND PROPERTY FIXTURES_REQUIRED cpp_player)
  endif()
endforeach()
