find_package(SQLite3 REQUIRED)

weiqian_test(store_test
  SOURCES support/store_test.cpp support/test_postgres.cpp
          contract/contract.cpp contract/cluster_store_test.cpp contract/lease_test.cpp
          contract/player_store_test.cpp
          contract/query_store_test.cpp contract/table_store_test.cpp contract/tournament_store_test.cpp
          admin_test.cpp occupancy_check_test.cpp
          address_test.cpp fence_test.cpp formats_test.cpp live_tables_test.cpp periodic_task_test.cpp players_test.cpp
          queries_test.cpp result_log_test.cpp results_test.cpp scale_test.cpp schema_test.cpp typed_rows_test.cpp
          refusals_test.cpp throttled_log_test.cpp webhook_retries_test.cpp worker_pool_test.cpp
  LIBRARIES weiqian_workers weiqian_cluster_fake weiqian_games SQLite::SQLite3)
