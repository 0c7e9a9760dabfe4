include(CheckSymbolExists)
find_package(Threads REQUIRED)

set(rules_sources
  base/status.c
  grid/flood.c grid/lines.c grid/stream.c
  maze/position.c maze/random_bot.c maze/rules.c
  zbot/position.c zbot/random_bot.c zbot/rules.c)
set(run_sources run/dispatch.c run/simulate.c run/threads.c)
set(kernel_sources run/maze_playout.c run/zbot_playout.c)

set(objects "")
function(add_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "" "SOURCES;FLAGS")
  add_library(${name} OBJECT ${the_SOURCES})
  target_include_directories(${name} PRIVATE . include)
  target_compile_options(${name} PRIVATE -Wall -Wextra ${the_FLAGS})
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

macro(add_kernel name)
  add_objects(glowgrid_${name} SOURCES ${kernel_sources} FLAGS -DGG_KERNEL_${name} ${ARGN})
endmacro()

add_objects(glowgrid_plain SOURCES ${rules_sources} ${run_sources})
add_kernel(portable)

# Ask the compiler, not the kernel: a Pi may run a 32-bit system on a 64-bit one.
check_symbol_exists(__x86_64__ "" GLOWGRID_X86_64)
check_symbol_exists(__aarch64__ "" GLOWGRID_AARCH64)
if(GLOWGRID_X86_64)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernel(avx2 ${avx2_flags})
  if(GLOWGRID_EMULATE_AVX512)
    add_kernel(avx512 -Wno-psabi -I${PROJECT_SOURCE_DIR}/tests/c/emulated)
    target_compile_definitions(glowgrid_plain PRIVATE GG_EMULATE_AVX512)
  else()
    add_kernel(avx512 ${avx2_flags} -mavx512f -mavx512bw -mavx512vl -mavx512dq)
  endif()
elseif(GLOWGRID_AARCH64)
  add_kernel(neon)
endif()

add_library(glowgrid_static STATIC ${objects})
set_target_properties(glowgrid_static PROPERTIES OUTPUT_NAME glowgrid)
target_include_directories(glowgrid_static INTERFACE include)
target_link_libraries(glowgrid_static PRIVATE Threads::Threads)
add_library(glowgrid::static ALIAS glowgrid_static)
