file(GLOB game_tests CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*/tests/loadtest/*.cpp")
weiqian_test(loadtest_test SOURCES audit_test.cpp measuring_test.cpp ${game_tests} LIBRARIES weiqian_load)
