weiqian_library(weiqian_core_fakes SOURCES support/memory_store.cpp support/memory_tournaments.cpp
  PUBLIC weiqian_core weiqian_games)

weiqian_test(core_test
  SOURCES support/rig.cpp account_test.cpp fair_play_test.cpp fair_shares_test.cpp
          durability_test.cpp forfeit_test.cpp queue_test.cpp resume_test.cpp seating_test.cpp
          session_test.cpp dormancy_test.cpp hosting_test.cpp rematch_test.cpp operator_test.cpp
          tournaments/absence_test.cpp tournaments/entry_test.cpp tournaments/organiser_test.cpp
          tournaments/storage_test.cpp
          parts/audience_test.cpp parts/clocks_test.cpp parts/header_test.cpp parts/matching_test.cpp parts/saving_test.cpp
          parts/seating_test.cpp parts/task_test.cpp parts/timeline_test.cpp parts/waiting_test.cpp
  LIBRARIES weiqian_core_fakes)

find_package(benchmark REQUIRED)
weiqian_program(play-out-benchmark SOURCES play_out_benchmark.cpp LIBRARIES weiqian_games benchmark::benchmark_main)
