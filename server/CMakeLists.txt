add_subdirectory(api)
add_subdirectory(upkeep)
add_subdirectory(admin)
add_subdirectory(app)

weiqian_program(weiqian-server SOURCES main.cpp LIBRARIES weiqian_app weiqian_games)
install(TARGETS weiqian-server)
