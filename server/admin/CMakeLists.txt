weiqian_library(weiqian_admin
  SOURCES openapi.cpp passwords.cpp router.cpp stuck_watch.cpp tables.cpp
          routes/audit.cpp routes/backups.cpp routes/health.cpp routes/keys.cpp routes/live_settings.cpp
          routes/people.cpp routes/rulesets.cpp routes/tables.cpp routes/webhooks.cpp
  PUBLIC weiqian_api weiqian_upkeep)
set(folder "${PROJECT_SOURCE_DIR}/protocol/admin")
file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.json")
weiqian_embed(weiqian_admin FUNCTION weiqian::admin::openapi_parts BASE "${folder}" FILES ${parts})
