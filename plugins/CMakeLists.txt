add_custom_target(thalweg_plugins)

# One folder a preset. The program looks for them in ../lib/thalweg from its own folder. Whatever is
# in a preset's `files` becomes its resources, under :/NAME.
file(GLOB descriptions CONFIGURE_DEPENDS */*.json)
foreach(description ${descriptions})
    cmake_path(GET description PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(preset_${name} MODULE ${sources})
    target_link_libraries(preset_${name} PRIVATE thalweg_writers)
    use_json_header(preset_${name})
    set_target_properties(preset_${name} PROPERTIES
        AUTOMOC ON PREFIX "" OUTPUT_NAME ${name} INSTALL_RPATH $ORIGIN/runtime
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/thalweg)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${name}/files/*)
    qt_add_resources(preset_${name} ${name}_files PREFIX /${name} BASE ${name}/files FILES ${files})
    add_dependencies(thalweg_plugins preset_${name})
    install(TARGETS preset_${name} DESTINATION lib/thalweg)
endforeach()
target_link_libraries(preset_usd PRIVATE Eigen3::Eigen PkgConfig::lz4)
