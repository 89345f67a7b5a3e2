# The console. It borrows the browser client's controls and styles, but is a bundle of its own.

set(web "${PROJECT_SOURCE_DIR}/client/web")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* styles/* "${web}/art/*" "${web}/src/*" "${web}/styles/*")

weiqian_library(weiqian_console SOURCES assets.hpp PUBLIC weiqian_protocol)
weiqian_bundle(weiqian_console FUNCTION weiqian::console::assets
  STATIC "${CMAKE_CURRENT_SOURCE_DIR}/static/index.html" "${web}/static/icon.svg" DEPENDS ${sources})
