weiqian_library(weiqian_upkeep
  SOURCES chores.cpp upkeep.cpp
          health/host.cpp health/monitor.cpp health/node_report.cpp health/proxy_watch.cpp health/recent_refusals.cpp
          health/warnings.cpp
          rulesets/ruleset_library.cpp rulesets/ruleset_offer.cpp
  PUBLIC weiqian_core weiqian_net weiqian_store)
