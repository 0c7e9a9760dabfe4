# Builds the firmware for a Pico. It needs the Pico SDK, and the WS2812 program of its examples:
#   cmake -S examples/firmware -B build/pico -DPICO_SDK_PATH=... -DPICO_EXAMPLES_PATH=...
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "The kind of build")
include(${PICO_SDK_PATH}/pico_sdk_init.cmake)
project(firmware C CXX ASM)
pico_sdk_init()

set(GLOWGRID_RULES_ONLY ON CACHE BOOL "There is no operating system")
set(GLOWGRID_QUICK ON CACHE BOOL "The firmware's bot")
add_subdirectory(../.. glowgrid)

add_executable(firmware firmware.c pico.c)
pico_generate_pio_header(firmware ${PICO_EXAMPLES_PATH}/pio/ws2812/ws2812.pio)
target_compile_definitions(firmware PRIVATE PICO_STACK_SIZE=4096)
# These two spare you the C++ library.
target_compile_definitions(firmware PRIVATE PICO_CXX_DISABLE_ALLOCATION_OVERRIDES=1)
set_target_properties(firmware PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(firmware PRIVATE glowgrid::static hardware_pio pico_stdlib)
pico_add_extra_outputs(firmware)
