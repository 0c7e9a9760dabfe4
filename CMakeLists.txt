cmake_minimum_required(VERSION 3.21)

file(STRINGS csrc/include/glowgrid.h version_line REGEX "^#define GG_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(glowgrid VERSION ${version} LANGUAGES C)

option(GLOWGRID_TESTS "Build the C tests" OFF)
option(GLOWGRID_EMULATE_AVX512 "Build the avx512 kernel on SIMDe, to test it on any x86-64" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_subdirectory(csrc)

if(SKBUILD)
  include(cmake/python.cmake)
endif()

if(GLOWGRID_TESTS)
  enable_testing()
  add_subdirectory(tests/c)
endif()
