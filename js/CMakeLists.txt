# The package's WebAssembly module. build.js configures this, names the EXPORTS and writes tables.c.
cmake_minimum_required(VERSION 3.21)
project(glowgrid_js LANGUAGES C)

add_compile_definitions(GG_WITHOUT_BATCHES)
add_subdirectory(.. core EXCLUDE_FROM_ALL)
# Outside the kernels, this saves more in download than it costs in speed.
target_compile_options(glowgrid_plain PRIVATE -Os)

add_executable(glowgrid module.c ${CMAKE_CURRENT_BINARY_DIR}/tables.c)
set_target_properties(glowgrid PROPERTIES SUFFIX .wasm)
target_link_libraries(glowgrid PRIVATE glowgrid::static)
list(TRANSFORM EXPORTS PREPEND LINKER:--export=)
target_link_options(glowgrid PRIVATE -mexec-model=reactor
  LINKER:--strip-all,--compress-relocations ${EXPORTS})
