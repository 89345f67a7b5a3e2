# find_package(weiqian) gives what a game in a project of its own needs. See docs/developers/adding-a-game.md.
#
#   weiqian_game()       makes a game's library, which links weiqian::kit
#   weiqian::app         the whole server, as weiqian::app::run()
#   weiqian::games       the bundled games
#   weiqian::game_suite  the tests that every game must pass; link GoogleTest beside it
#   weiqian::sdk         a client (docs/developers/cpp-sdk.md). With `COMPONENTS sdk`, the server's libraries need not
#                        be there

# The libraries are static, so a program links all that they use.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81 CONFIG)
foreach(weiqian_dependency fmt nlohmann_json OpenSSL PkgConfig Threads)
  find_dependency(${weiqian_dependency})
endforeach()
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

if(NOT weiqian_FIND_COMPONENTS STREQUAL "sdk")
  foreach(weiqian_dependency CLI11 CURL spdlog SQLite3 tomlplusplus ZLIB)
    find_dependency(${weiqian_dependency})
  endforeach()
  pkg_check_modules(cjose REQUIRED IMPORTED_TARGET cjose)
  pkg_check_modules(pqxx REQUIRED IMPORTED_TARGET libpqxx libpq)
  pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
  pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
  pkg_check_modules(uring REQUIRED IMPORTED_TARGET liburing)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/weiqianTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Game.cmake")
