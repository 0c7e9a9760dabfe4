# Each folder of games/ but common/ is a game, and its files are found by these names.
file(GLOB rules_sources CONFIGURE_DEPENDS api/status.c draw/*.c grid/*.c games/*/*.c
  games/*/bots/*.c)
file(GLOB quick_sources CONFIGURE_DEPENDS games/common/mcts*.c games/common/network.c
  games/*/bots/mcts.c games/*/bots/quick*.c games/*/solver/*.c)
file(GLOB quick_kernel_sources CONFIGURE_DEPENDS games/common/mcts_mixing.c games/*/kernels/quick.c)
file(GLOB quick_tables CONFIGURE_DEPENDS games/*/bots/quick.tables)
file(GLOB deep_sources CONFIGURE_DEPENDS games/*/bots/deep*.c)
file(GLOB deep_kernel_sources CONFIGURE_DEPENDS games/*/kernels/deep*.c)
file(GLOB deep_tables CONFIGURE_DEPENDS games/*/bots/deep.tables)
file(GLOB kernel_sources CONFIGURE_DEPENDS games/common/mcts_mixing.c
  games/common/narrow_kernel.c games/*/kernels/*.c)
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS engine/*.c games/*/description.c
  games/*/solver/solve.c games/*/solver/tables.c)
list(REMOVE_ITEM quick_sources ${engine_sources} ${kernel_sources})
list(REMOVE_ITEM rules_sources ${quick_sources} ${deep_sources} ${kernel_sources} ${engine_sources})
list(APPEND engine_sources api/games.c simd/dispatch.c platform/threads.c)
if(WIN32)
  list(APPEND engine_sources platform/windows.c)
elseif(GLOWGRID_WASI)
  list(APPEND engine_sources platform/wasi.c)
else()
  list(APPEND engine_sources platform/posix.c platform/cpu_quota.c)
endif()

# A parent project may set no build type, and unoptimised kernels would be useless.
set(flags -Wall -Wextra $<$<CONFIG:>:-O3>)
if(GLOWGRID_RULES_ONLY OR building_wheel)
  set(with_shared OFF)
else()
  set(with_shared ON)
endif()
if(with_shared AND NOT WIN32 AND NOT GLOWGRID_WASI)
  list(APPEND flags -DGG_BUILDING_SHARED $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

# Wraps a bot's tables for a game in C as one string, which compiles far faster than a list of numbers.
function(embed_tables tables)
  string(REGEX REPLACE ".*/([^/]+)/bots/[a-z]+.tables" "\\1" game ${tables})
  get_filename_component(bot ${tables} NAME_WE)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${game}_${bot}_tables.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
  file(SIZE ${tables} size)
  file(READ ${tables} digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escapes "${digits}")
  configure_file(games/common/tables.c.in ${source} @ONLY)
  set(rules_sources ${rules_sources} ${source} PARENT_SCOPE)
endfunction()

if(GLOWGRID_RULES_ONLY AND NOT GLOWGRID_QUICK AND NOT GLOWGRID_DEEP)
  list(APPEND flags -DGG_WITHOUT_QUICK)
else()
  list(APPEND rules_sources ${quick_sources})
  foreach(tables ${quick_tables})
    embed_tables(${tables})
  endforeach()
  if(GLOWGRID_RULES_ONLY)
    list(APPEND rules_sources ${quick_kernel_sources})
  endif()
endif()

if(GLOWGRID_RULES_ONLY AND NOT GLOWGRID_DEEP)
  list(APPEND flags -DGG_WITHOUT_DEEP)
else()
  list(APPEND rules_sources ${deep_sources})
  foreach(tables ${deep_tables})
    embed_tables(${tables})
  endforeach()
  if(GLOWGRID_RULES_ONLY)
    list(APPEND rules_sources ${deep_kernel_sources})
  endif()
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
    # GCC for Windows aligns the stack to 16 bytes only, yet spills wider vectors with moves that
    # need more (its bug 54412). So the assembler, from binutils 2.38 on, makes them unaligned.
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
      list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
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
endif()

if(with_pthreads)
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
  if(with_pthreads)
    target_link_libraries(glowgrid_${kind} PRIVATE Threads::Threads)
  endif()
endfunction()

add_glowgrid(static)
add_library(glowgrid::glowgrid ALIAS glowgrid_static)
if(NOT with_shared)
  return()
endif()

# Windows and WebAssembly are told what to export in a list, so the static library exports nothing.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/glowgrid.h)
file(READ include/glowgrid.h header)
string(REGEX MATCHALL "\n[a-z][a-z0-9_ ]*[ *]gg_[a-z0-9_]+\\(" functions "${header}")
list(FILTER functions EXCLUDE REGEX "^\ntypedef ")
list(TRANSFORM functions REPLACE ".*[ *](.+)\\(" "\\1")

if(GLOWGRID_WASI)
  # A module with no main, whose host can allocate its memory and add callbacks to its table.
  add_executable(glowgrid_module ${objects})
  set_target_properties(glowgrid_module PROPERTIES OUTPUT_NAME glowgrid SUFFIX .wasm)
  list(APPEND functions malloc free)
  list(TRANSFORM functions PREPEND LINKER:--export=)
  target_link_options(glowgrid_module PRIVATE -mexec-model=reactor ${functions}
    LINKER:--export-table,--growable-table,--strip-debug)
else()
  add_glowgrid(shared)
  # Releases only add to the interface, so the soname stays.
  set_target_properties(glowgrid_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(WIN32)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT glowgrid.def CONTENT "LIBRARY glowgrid.dll\nEXPORTS\n${lines}\n")
    target_sources(glowgrid_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/glowgrid.def)
    set_target_properties(glowgrid_shared PROPERTIES PREFIX "")
    target_link_options(glowgrid_shared PRIVATE -static) # so it needs none of the compiler's DLLs
  endif()
endif()
