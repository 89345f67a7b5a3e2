# Bundles a page for the browser, and compiles it into a library. The pages' libraries are installed from the lockfile,
# into the build folder.

find_program(ESBUILD esbuild REQUIRED)
find_program(NPM npm REQUIRED)

set(WEIQIAN_NPM_DIR "${PROJECT_BINARY_DIR}/client")
set(WEIQIAN_NPM_STAMP "${WEIQIAN_NPM_DIR}/node_modules/.package-lock.json")
file(MAKE_DIRECTORY "${WEIQIAN_NPM_DIR}")
add_custom_command(OUTPUT "${WEIQIAN_NPM_STAMP}" DEPENDS package.json package-lock.json .npmrc VERBATIM
  COMMENT "Installing the pages' libraries"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy package.json package-lock.json .npmrc "${WEIQIAN_NPM_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E chdir "${WEIQIAN_NPM_DIR}"
          "${NPM}" ci --omit=dev --ignore-scripts --prefer-offline --loglevel=error)
add_custom_target(weiqian_npm DEPENDS "${WEIQIAN_NPM_STAMP}")

# weiqian_bundle(target FUNCTION ns::name STATIC files... DEPENDS files... [ALIASES module=file...]) makes app.js and
# app.css from this folder's src/main.tsx, and embeds them with the STATIC files, as weiqian_embed does.
function(weiqian_bundle target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION" "STATIC;DEPENDS;ALIASES")
  set(site "${CMAKE_CURRENT_BINARY_DIR}/site")
  list(TRANSFORM arg_STATIC REPLACE ".*/" "" OUTPUT_VARIABLE names)
  list(APPEND names app.js app.css)
  list(TRANSFORM names PREPEND "${site}/" OUTPUT_VARIABLE outputs)
  file(GLOB_RECURSE sdk CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/sdk/typescript/src/*")

  # The oldest browsers, which the linters read too: "ios 15" becomes "ios15".
  file(STRINGS "${PROJECT_SOURCE_DIR}/.browserslistrc" browsers REGEX "^[a-z]")
  string(REPLACE " " "" browsers "${browsers}")
  list(JOIN browsers "," browsers)

  # esbuild looks an alias up from the working folder, so a node_modules in the checkout is never bundled.
  foreach(library preact @preact/signals @noble/hashes openapi-fetch uqr)
    list(APPEND arg_ALIASES "${library}=${library}")
  endforeach()
  list(TRANSFORM arg_ALIASES PREPEND "--alias:")

  add_custom_command(OUTPUT ${outputs} VERBATIM
    DEPENDS ${arg_DEPENDS} ${arg_STATIC} ${sdk} "${PROJECT_SOURCE_DIR}/tsconfig.json" weiqian_npm "${WEIQIAN_NPM_STAMP}"
    COMMENT "Bundling ${target}"
    WORKING_DIRECTORY "${WEIQIAN_NPM_DIR}"
    COMMAND "${ESBUILD}" "app=${CMAKE_CURRENT_SOURCE_DIR}/src/main.tsx" "--outdir=${site}" --bundle --minify
            --charset=utf8 --loader:.svg=dataurl --log-level=warning "--target=${browsers}" ${arg_ALIASES}
    COMMAND "${CMAKE_COMMAND}" -E copy ${arg_STATIC} "${site}")
  weiqian_embed(${target} FUNCTION ${arg_FUNCTION} BASE "${site}" FILES ${names})
endfunction()
