# Each folder of games/ but common/ is a game, and its files are found by these names.
file(GLOB rules_sources CONFIGURE_DEPENDS api/status.c grid/*.c games/*/*.c games/*/bots/*.c)
file(GLOB quick_sources CONFIGURE_DEPENDS games/common/mcts*.c games/common/network.c
  games/*/bots/mcts.c games/*/bots/quick*.c)
file(GLOB quick_tables CONFIGURE_DEPENDS games/*/bots/quick.tables)
file(GLOB kernel_sources CONFIGURE_DEPENDS games/common/narrow_kernel.c games/*/kernels/*.c)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c platform/*.c games/*/description.c)
list(REMOVE_ITEM rules_sources ${quick_sources} ${kernel_sources} ${engine_sources})
list(APPEND engine_sources api/games.c)

# A parent project may set no build type, and unoptimised kernels would be useless.
set(flags -Wall -Wextra $<$<CONFIG:>:-O3>)
if(GLOWGRID_RULES_ONLY OR building_wheel)
  set(with_shared OFF)
else()
  set(with_shared ON)
  list(APPEND flags -DGG_BUILDING_SHARED $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

# Wraps a game's tables in C as one string, which compiles far faster than a list of numbers.
function(embed_quick_tables tables)
  string(REGEX REPLACE ".*/([^/]+)/bots/quick.tables" "\\1" game ${tables})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
  file(SIZE ${tables} size)
  file(READ ${tables} digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
  configure_file(games/common/tables.c.in ${game}_tables.c @ONLY)
  set(rules_sources ${rules_sources} ${CMAKE_CURRENT_BINARY_DIR}/${game}_tables.c PARENT_SCOPE)
endfunction()

if(GLOWGRID_RULES_ONLY AND NOT GLOWGRID_QUICK)
  list(APPEND flags -DGG_WITHOUT_QUICK)
else()
  list(APPEND rules_sources ${quick_sources})
  foreach(tables ${quick_tables})
    embed_quick_tables(${tables})
  endforeach()
endif()

set(objects "")
function(add_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "" "SOURCES;FLAGS")
  add_library(${name} OBJECT ${the_SOURCES})
  target_include_directories(${name} BEFORE PRIVATE . include)
  target_compile_options(${name} PRIVATE ${flags} ${the_FLAGS})
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

# A batch's tasks run no faster with -O3's many copies of each loop, and take longer to build. With
# other flags than a precompiled header's, Clang refuses it and GCC can crash.
file(GLOB batch_sources games/*/kernels/batch.c)
set_source_files_properties(${batch_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
  "$<$<CONFIG:Release>:-O2;-ftree-vectorize>;$<$<C_COMPILER_ID:GNU>:-fpeel-loops>")

macro(add_kernel name)
  add_objects(glowgrid_${name} SOURCES ${kernel_sources} FLAGS -DGG_KERNEL_${name} ${ARGN})
endmacro()

if(GLOWGRID_RULES_ONLY)
  add_objects(glowgrid_plain SOURCES ${rules_sources} FLAGS -ffreestanding -ffunction-sections)
else()
  add_objects(glowgrid_plain SOURCES ${rules_sources} ${engine_sources})
  add_kernel(portable)

  # Ask the compiler, not the kernel: a Pi may run a 32-bit system on a 64-bit one.
  include(CheckSymbolExists)
  check_symbol_exists(__x86_64__ "" GLOWGRID_X86_64)
  check_symbol_exists(__aarch64__ "" GLOWGRID_AARCH64)
  if(GLOWGRID_X86_64)
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    # Left alone, GCC builds each vector constant in three instructions, inside the loop. With the
    # first flag it reads them from memory; the second keeps scalars from taking that slow way too.
    # The first is no stable option of GCC's, so it is tried.
    set(constants_from_memory -mtune-ctrl=^inter_unit_moves_to_vec)
    include(CheckCCompilerFlag)
    check_c_compiler_flag(${constants_from_memory} GLOWGRID_HAS_TUNE_CTRL)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU AND GLOWGRID_HAS_TUNE_CTRL)
      list(APPEND avx2_flags ${constants_from_memory} -fno-tree-slp-vectorize)
    endif()
    add_kernel(avx2 ${avx2_flags})
    if(GLOWGRID_EMULATE_AVX512)
      add_kernel(avx512 -Wno-psabi -I${PROJECT_SOURCE_DIR}/tests/c/emulated)
      target_compile_definitions(glowgrid_plain PRIVATE GG_EMULATE_AVX512)
    else()
      add_kernel(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512vl -mavx512dq)
    endif()
    # Parsing this header takes a quarter of the time of each file.
    target_precompile_headers(glowgrid_avx2 PRIVATE <immintrin.h>)
    target_precompile_headers(glowgrid_avx512 PRIVATE <immintrin.h>)
  elseif(GLOWGRID_AARCH64)
    add_kernel(neon)
  endif()
  find_package(Threads REQUIRED)
endif()

# Users link glowgrid::static, glowgrid::shared, or glowgrid::glowgrid for the first of those.
function(add_glowgrid kind)
  string(TOUPPER ${kind} type)
  add_library(glowgrid_${kind} ${type} ${objects})
  add_library(glowgrid::${kind} ALIAS glowgrid_${kind})
  set_target_properties(glowgrid_${kind} PROPERTIES OUTPUT_NAME glowgrid EXPORT_NAME ${kind})
  target_include_directories(glowgrid_${kind} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT GLOWGRID_RULES_ONLY)
    target_link_libraries(glowgrid_${kind} PRIVATE Threads::Threads)
  endif()
endfunction()

add_glowgrid(static)
add_library(glowgrid::glowgrid ALIAS glowgrid_static)
if(with_shared)
  add_glowgrid(shared)
  # Releases only add to the interface, so the soname stays.
  set_target_properties(glowgrid_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
endif()
