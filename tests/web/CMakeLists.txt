# Needs `scripts/setup test node`. Without Node the test fails, rather than going missing.
add_test(NAME web COMMAND npm test --silent -- "--output=${CMAKE_CURRENT_BINARY_DIR}/results"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
# The cost makes this, the longest test, start first.
set_tests_properties(web PROPERTIES COST 1000 TIMEOUT 3000 FIXTURES_REQUIRED own_game
  ENVIRONMENT "WEIQIAN_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
