# The Cython modules of the Python package, each linked statically to the C core.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)

set(core_folder ${PROJECT_SOURCE_DIR}/src/glowgrid/_core)
file(GLOB declarations ${core_folder}/*.pxd ${PROJECT_SOURCE_DIR}/src/libglowgrid.pxd)

# Without `binding`, methods are CPython's own descriptors, which are cheaper to call.
set(directives binding=False,embedsignature=True,embedsignature.format=clinic,auto_pickle=False,cdivision=True)

set(modules arguments arrays batch batch_chooser batch_seats batch_store bot game lines maze
            simulation zbot)
list(TRANSFORM modules APPEND .c OUTPUT_VARIABLE translated)
list(TRANSFORM modules APPEND .pyx OUTPUT_VARIABLE sources)
list(TRANSFORM sources PREPEND ${core_folder}/)

# One run for all, because Cython takes longer to start than to translate a module.
add_custom_command(
  OUTPUT ${translated}
  COMMAND Python::Interpreter -m cython -3 -X ${directives} -I ${PROJECT_SOURCE_DIR}/src
          ${sources} -o ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${sources} ${declarations}
  VERBATIM)
add_custom_target(translate DEPENDS ${translated})

foreach(module ${modules})
  python_add_library(${module} MODULE WITH_SOABI ${module}.c)
  add_dependencies(${module} translate)
  target_link_libraries(${module} PRIVATE glowgrid::static Python::NumPy)
  target_compile_definitions(${module} PRIVATE NPY_NO_DEPRECATED_API=NPY_1_7_API_VERSION)
  install(TARGETS ${module} DESTINATION glowgrid/_core)
endforeach()

install(FILES src/_glowgrid_command.py DESTINATION .)

# For other extensions: see get_include and get_library.
install(FILES csrc/include/glowgrid.h src/libglowgrid.pxd DESTINATION glowgrid/include)
install(TARGETS glowgrid_static DESTINATION glowgrid/lib)
