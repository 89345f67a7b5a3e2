# Man pages, shell completions, and the Debian package that `cpack` makes. packaging/ holds what goes into them.

function(weiqian_manuals program)
  set(folder "${PROJECT_BINARY_DIR}/manuals")
  set(stem "${folder}/${program}")
  file(GLOB generator CONFIGURE_DEPENDS packaging/manuals/*)
  add_custom_command(OUTPUT "${stem}.1.gz" "${stem}.bash" "${stem}.zsh" "${stem}.fish" VERBATIM
    DEPENDS ${program} ${generator}
    COMMAND "${PROJECT_SOURCE_DIR}/packaging/manuals/generate" $<TARGET_FILE:${program}> ${PROJECT_VERSION} "${folder}")
  add_custom_target(${program}-manuals ALL DEPENDS "${stem}.1.gz")
  install(FILES "${stem}.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${stem}.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME ${program})
  install(FILES "${stem}.zsh" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" RENAME _${program})
  install(FILES "${stem}.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endfunction()

# They are made by running the programs.
if(NOT CMAKE_CROSSCOMPILING)
  foreach(program weiqian-server weiqian weiqian-loadtest)
    weiqian_manuals(${program})
  endforeach()
endif()
# As they lie in the source, so that the links between them work.
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES README.md README.zh.md CHANGELOG.md DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Weiqian <root@localhost>" CACHE STRING "Who answers for the packages made from this build")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game server and terminal client for Weiqian and Thirteen")
string(JOIN "\n" CPACK_PACKAGE_DESCRIPTION
  "Weiqian is a six-dice game of the Bai people, and Thirteen is Chinese poker."
  "The server hosts both over WebSockets, serves a browser client, and keeps"
  "results in SQLite or PostgreSQL.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "caddy, postgresql")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND "${PROJECT_SOURCE_DIR}/packaging/debian/")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The service belongs to the package alone: a plain `cmake --install` writes nothing outside its prefix.
install(FILES packaging/weiqian.service DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL)
install(FILES packaging/server.toml DESTINATION /etc/weiqian COMPONENT service EXCLUDE_FROM_ALL)
install(DIRECTORY DESTINATION /etc/weiqian/rulesets COMPONENT service EXCLUDE_FROM_ALL)

set(changelog "${PROJECT_SOURCE_DIR}/packaging/debian/changelog")
add_custom_command(OUTPUT changelog.gz DEPENDS "${changelog}" COMMAND gzip -9nc "${changelog}" > changelog.gz VERBATIM)
add_custom_target(changelog ALL DEPENDS changelog.gz)
install(FILES "${PROJECT_BINARY_DIR}/changelog.gz" DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT service EXCLUDE_FROM_ALL)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL Unspecified service)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)

include(CPack)
