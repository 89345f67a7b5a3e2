weiqian_library(weiqian_cluster_fake SOURCES storage/cluster_store.cpp PUBLIC weiqian_core_fakes)

weiqian_program(weiqian-simulation
  SOURCES main.cpp process.cpp world.cpp world_faults.cpp world_maintenance.cpp audit/ledger.cpp
          audit/tournament_ledger.cpp visitors/organiser.cpp
          storage/mirrored_store.cpp visitors/heard_table.cpp visitors/password_reset.cpp visitors/visitor.cpp
          visitors/visitor_choices.cpp
  LIBRARIES weiqian_cluster_fake weiqian_client_models weiqian_store)
weiqian_embed(weiqian-simulation FUNCTION weiqian::simulation::ruleset_files BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES tiny.toml)

add_test(NAME simulation COMMAND weiqian-simulation)
# Aborting lets it print the seed.
set_tests_properties(simulation PROPERTIES TIMEOUT 1800 ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1")
