weiqian_library(weiqian_cluster_fake
  SOURCES storage/cluster_leases.cpp storage/cluster_places.cpp storage/cluster_queue.cpp storage/cluster_store.cpp
          storage/single_store.cpp
  PUBLIC weiqian_core_fakes)

weiqian_program(weiqian-simulation
  SOURCES main.cpp process.cpp world.cpp world_faults.cpp world_maintenance.cpp world_occupancy.cpp
          audit/ledger.cpp audit/occupancy_ledger.cpp audit/tournament_ledger.cpp
          occupancy/occupancy.cpp occupancy/tenant.cpp storage/mirrored_store.cpp storage/operated_cluster.cpp
          visitors/heard_table.cpp visitors/organiser.cpp visitors/password_reset.cpp visitors/visitor.cpp
          visitors/visitor_choices.cpp
  LIBRARIES weiqian_cluster_fake weiqian_client_models weiqian_store)
weiqian_embed(weiqian-simulation FUNCTION weiqian::simulation::ruleset_files BASE "${CMAKE_CURRENT_SOURCE_DIR}" FILES tiny.toml)

add_test(NAME simulation COMMAND weiqian-simulation)
# Aborting lets it print the seed.
set_tests_properties(simulation PROPERTIES TIMEOUT 1800 ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=abort_on_error=1")
