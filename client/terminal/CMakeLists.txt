find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)

weiqian_library(weiqian_terminal
  SOURCES
    commands/accounts.cpp commands/blocking_client.cpp commands/conformance.cpp commands/draws.cpp
    commands/duel.cpp commands/full_screen.cpp commands/lookups.cpp commands/plain.cpp commands/play.cpp
    commands/replays.cpp commands/rules.cpp commands/server_games.cpp commands/table_session.cpp
    conformance/link.cpp conformance/listener.cpp conformance/progress.cpp conformance/scenario.cpp
    conformance/test_server.cpp conformance/trial.cpp
    duel/duellist.cpp
    game/catalog.cpp game/choices.cpp game/narration.cpp game/overview_view.cpp game/replay.cpp game/rule_book.cpp
    game/table_model.cpp
    play/bindings.cpp play/controller.cpp play/hosting.cpp play/post_game.cpp play/scene.cpp play/table_controller.cpp
    play/tournament_controller.cpp play/tournament_words.cpp
    screen/display.cpp screen/screen.cpp
    system/console.cpp system/files.cpp system/http.cpp system/process.cpp system/profile.cpp system/window.cpp
    text/line.cpp text/phrases.cpp text/refusals.cpp
  PUBLIC weiqian_sdk weiqian_games
  PRIVATE Boost::headers CURL::libcurl PkgConfig::ncursesw PkgConfig::utf8proc)
weiqian_game_modules(weiqian_terminal FOLDER terminal NAMESPACE terminal HEADER client/terminal/game/game_module.hpp)
# curses.h defines macros with everyday names.
set_source_files_properties(screen/display.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# It carries one client's messages, so optimising Beast would only lengthen the build.
set_source_files_properties(conformance/listener.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)

weiqian_program(weiqian
  SOURCES command_line/command_line.cpp command_line/help.cpp command_line/playing.cpp command_line/records.cpp
          command_line/tools.cpp main.cpp
  LIBRARIES weiqian_terminal CLI11::CLI11)
# The command line is read once; optimising CLI11 would only lengthen the build.
target_compile_options(weiqian PRIVATE -O0)
install(TARGETS weiqian)
