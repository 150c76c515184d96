find_package(Python3 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED CONFIG)

set(package ${PROJECT_BINARY_DIR}/python/thalweg)
Python3_add_library(python_core MODULE WITH_SOABI core.cpp)
target_link_libraries(python_core PRIVATE app_sources pybind11::headers)
target_compile_options(python_core PRIVATE ${quick_compiling})
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/presets/runtime)
add_dependencies(python_core thalweg_plugins)

set(files thalweg/__init__.py thalweg/_core.pyi thalweg/py.typed)
foreach(file ${files})
    configure_file(${file} ${file} COPYONLY)
endforeach()
file(CREATE_LINK ../../lib/thalweg ${package}/presets SYMBOLIC)

# The package finds the presets and the libraries through a link, which a wheel replaces with a copy.
set(destination lib/python3/dist-packages/thalweg)
file(CREATE_LINK ../../../thalweg ${CMAKE_CURRENT_BINARY_DIR}/presets SYMBOLIC)
install(TARGETS python_core DESTINATION ${destination})
install(FILES ${files} ${CMAKE_CURRENT_BINARY_DIR}/presets DESTINATION ${destination})
