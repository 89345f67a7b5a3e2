option(WEIQIAN_FUZZ "Build the libFuzzer targets, which need Clang; scripts/fuzz does so" OFF)
if(NOT WEIQIAN_FUZZ)
  return()
endif()

weiqian_library(weiqian_fuzz_rig SOURCES ../core/support/rig.cpp conversation.cpp site.cpp
  PUBLIC weiqian_api weiqian_core_fakes)

weiqian_program(fuzz-messages SOURCES messages.cpp LIBRARIES weiqian_fuzz_rig -fsanitize=fuzzer)
weiqian_program(fuzz-rulesets SOURCES rulesets.cpp LIBRARIES weiqian_games -fsanitize=fuzzer)
weiqian_program(fuzz-spool SOURCES spool.cpp LIBRARIES weiqian_core weiqian_store weiqian_fuzz_rig -fsanitize=fuzzer)
weiqian_program(spool-seeds SOURCES spool_seeds.cpp LIBRARIES weiqian_store weiqian_fuzz_rig)

# These two compile the few files that they need, since their whole libraries take long to build with sanitizers.
find_package(CURL REQUIRED)
pkg_check_modules(cjose REQUIRED IMPORTED_TARGET cjose)
set(workers "${PROJECT_SOURCE_DIR}/server/workers")
weiqian_program(fuzz-texts
  SOURCES texts.cpp "${workers}/jwt/key_set.cpp" "${workers}/jwt/verifier.cpp" "${workers}/outgoing_request.cpp"
  LIBRARIES weiqian_net weiqian_quantities weiqian_store CURL::libcurl PkgConfig::cjose -fsanitize=fuzzer)
set(sdk "${PROJECT_SOURCE_DIR}/sdk/cpp")
weiqian_program(fuzz-verify SOURCES verify.cpp "${sdk}/draw_verifier.cpp" "${sdk}/json_value.cpp"
  LIBRARIES weiqian_games -fsanitize=fuzzer)
