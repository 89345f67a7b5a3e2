# Language level, build type, sanitizers and the tools that keep builds short.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions stay on in releases: a table that stops is rebuilt from its record, while one that runs on is corrupt.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_DEBUG "-g1")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(-fstack-protector-strong "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # In `T x = a; try { x = f(); } catch (...) {}`, GCC 12.2 may drop the store of `a`, leaving x unset if f throws.
  add_compile_options(-fno-tree-dse)
endif()

# Most compile time goes to library headers, which a unity build reads once for many files.
option(CMAKE_UNITY_BUILD "Compile each target's files together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)

option(WEIQIAN_WERROR "Treat warnings as errors" OFF)
set(WEIQIAN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(WEIQIAN_SANITIZE)
  add_compile_options(-fsanitize=${WEIQIAN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WEIQIAN_SANITIZE})
  if(NOT WEIQIAN_FUZZ)
    # This check opens a pipe, so it calls every object invalid in the test that leaves the server no descriptors.
    add_compile_options(-fno-sanitize=vptr)
  endif()
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()
