find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(spdlog REQUIRED)
find_package(tomlplusplus REQUIRED)
# Its CMake package would also ask for curl, which only pushing needs.
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)

# What the load test shares with the server.
weiqian_library(weiqian_quantities SOURCES config/quantities.cpp PUBLIC weiqian_protocol)

weiqian_library(weiqian_app
  SOURCES files.cpp loop.cpp reloader.cpp routes.cpp ruleset_folder.cpp run.cpp secrets.cpp stop_signals.cpp
          commands/audit.cpp commands/command.cpp commands/command_line.cpp commands/live_settings.cpp
          commands/people.cpp commands/tables.cpp
          commands/keys.cpp commands/tournaments.cpp commands/webhooks.cpp
          commands/upkeep/backups.cpp commands/upkeep/check_config.cpp commands/upkeep/doctor.cpp
          commands/upkeep/local_server.cpp commands/upkeep/maintenance.cpp commands/upkeep/prune.cpp
          commands/upkeep/rulesets.cpp
          config/config_file.cpp config/configure.cpp config/settings.cpp config/site_secrets.cpp config/suggest.cpp
          telemetry/announcements.cpp telemetry/log.cpp telemetry/metrics.cpp telemetry/metrics_server.cpp
          telemetry/refusal_log.cpp telemetry/vitals.cpp
  PUBLIC weiqian_core weiqian_net weiqian_quantities weiqian_upkeep weiqian_workers
  PRIVATE weiqian_admin weiqian_console weiqian_web CLI11::CLI11 CURL::libcurl spdlog::spdlog tomlplusplus::tomlplusplus
          PkgConfig::prometheus PkgConfig::sodium PkgConfig::systemd PkgConfig::utf8proc)
