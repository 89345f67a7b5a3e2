# The browser client, with the bundled games' own views.

file(GLOB static CONFIGURE_DEPENDS static/*)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS art/* src/* styles/*)

# A bundled game with no module of its own gets the plain view.
foreach(game IN LISTS WEIQIAN_GAMES)
  file(GLOB_RECURSE module CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/${game}/web/*")
  if(module)
    list(APPEND sources ${module})
    string(MAKE_C_IDENTIFIER "game_${game}" name)
    string(APPEND imports "import ${name} from \"${PROJECT_SOURCE_DIR}/games/${game}/web/index\";\n")
    string(APPEND modules "[\"${game}\", ${name}], ")
  endif()
endforeach()
configure_file(bundled.ts.in bundled.ts @ONLY)
list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/bundled.ts")

weiqian_library(weiqian_web SOURCES assets.hpp PUBLIC weiqian_protocol)
weiqian_bundle(weiqian_web FUNCTION weiqian::web::assets STATIC ${static} DEPENDS ${sources}
  ALIASES "bundled-games=${CMAKE_CURRENT_BINARY_DIR}/bundled.ts")
