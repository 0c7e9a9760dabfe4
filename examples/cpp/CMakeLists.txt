cmake_minimum_required(VERSION 3.21)
project(maze_odds LANGUAGES CXX)

# To build glowgrid along with this project instead, pass -DGLOWGRID_SOURCE=<its folder>.
if(GLOWGRID_SOURCE)
  add_subdirectory(${GLOWGRID_SOURCE} glowgrid)
else()
  find_package(glowgrid 0.1 REQUIRED)
endif()

add_executable(maze_odds maze_odds.cpp)
target_compile_features(maze_odds PRIVATE cxx_std_17)
target_link_libraries(maze_odds PRIVATE glowgrid::glowgrid)
