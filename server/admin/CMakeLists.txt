weiqian_library(weiqian_admin
  SOURCES openapi.cpp passwords.cpp router.cpp stuck_watch.cpp tables.cpp
          routes/audit.cpp routes/live_settings.cpp routes/people.cpp routes/tables.cpp
  PUBLIC weiqian_api weiqian_store)
set(folder "${PROJECT_SOURCE_DIR}/protocol/admin")
file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.json")
weiqian_embed(weiqian_admin FUNCTION weiqian::admin::openapi_parts BASE "${folder}" FILES ${parts})
