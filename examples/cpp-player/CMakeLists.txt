cmake_minimum_required(VERSION 3.25)
project(cpp-player LANGUAGES CXX)

find_package(weiqian 1 REQUIRED COMPONENTS sdk)

foreach(player dice cards member entrant)
  add_executable(${player}-player ${player}.cpp)
  target_link_libraries(${player}-player PRIVATE weiqian::sdk)
endforeach()
