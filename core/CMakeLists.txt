# Each folder is a shared library. It may include only what it links, which must be listed above it.
# A header is named by its own folder, as in "banks/layout.h", whatever group that is in.
function(thalweg_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 link "" "" "PUBLIC;PRIVATE;APART")
    cmake_path(GET folder FILENAME name)
    cmake_path(GET folder PARENT_PATH group)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(thalweg_${name} SHARED ${sources})
    target_include_directories(thalweg_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/${group})
    target_link_libraries(thalweg_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
    # Highway includes a source once for each instruction set, and CGAL's names clash with ours.
    list(TRANSFORM link_APART PREPEND ${folder}/)
    set_source_files_properties(${link_APART} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    join_sources(thalweg_${name})
    install_runtime(thalweg_${name})
    linked_prefixes(thalweg_${name} INTERFACE_LINK_LIBRARIES public)
    set_target_properties(thalweg_${name} PROPERTIES THALWEG_PUBLIC_PREFIXES "${public}")
    unlinked_prefixes(thalweg_${name} unlinked)
    list(REMOVE_ITEM unlinked ${name}/)
    forbid_includes(thalweg_${name} ${folder} ${unlinked})
endfunction()

# Gives a library "LIBRARY_shaders.h", whose `shaderText` is some of its files joined in order.
function(embed_shaders folder)
    cmake_path(GET folder FILENAME name)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    foreach(path ${paths})
        file(READ ${path} part)
        string(APPEND text "R\"glsl(${part})glsl\"\n")
    endforeach()
    file(CONFIGURE OUTPUT shaders/${name}_shaders.h @ONLY
        CONTENT "#pragma once\ninline constexpr const char* shaderText = @text@;\n")
    target_include_directories(thalweg_${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
endfunction()

thalweg_library(foundation/base PUBLIC fmt::fmt PRIVATE Boost::headers TBB::tbb PkgConfig::xxhash
    APART paths.cpp)
thalweg_library(foundation/geometry PUBLIC thalweg_base PRIVATE CGAL::CGAL APART overlay.cpp)
thalweg_library(foundation/fem PUBLIC thalweg_geometry Eigen3::Eigen PRIVATE hwy::hwy
    APART packed_matrix.cpp)
thalweg_library(foundation/meshes PUBLIC thalweg_geometry PRIVATE meshoptimizer::meshoptimizer)
thalweg_library(foundation/gpu PUBLIC thalweg_base PRIVATE ${egl})

thalweg_library(simulation/control PUBLIC thalweg_base)
thalweg_library(simulation/shallow_water PUBLIC thalweg_gpu PRIVATE hwy::hwy APART band_kernel.cpp)
thalweg_library(simulation/depth_averaged PUBLIC thalweg_control thalweg_geometry thalweg_shallow_water
    PRIVATE Eigen3::Eigen)
thalweg_library(simulation/free_surface PUBLIC thalweg_control thalweg_geometry thalweg_gpu
    PRIVATE Eigen3::Eigen hwy::hwy APART lattice_kernels.cpp neighbours.cpp)

thalweg_library(river/network PUBLIC thalweg_geometry)
thalweg_library(river/obstacles PUBLIC thalweg_meshes PRIVATE Eigen3::Eigen)
thalweg_library(river/banks PUBLIC thalweg_network thalweg_obstacles)
thalweg_library(river/editing PUBLIC thalweg_banks)
thalweg_library(river/bed PUBLIC thalweg_banks thalweg_fem PRIVATE hwy::hwy APART segment_batch.cpp)
thalweg_library(river/hydraulics PUBLIC thalweg_network)
thalweg_library(river/level PUBLIC thalweg_bed thalweg_hydraulics)
thalweg_library(river/channel PUBLIC thalweg_level)
thalweg_library(river/meander PUBLIC thalweg_network)
thalweg_library(river/flow PUBLIC thalweg_bed thalweg_depth_averaged)

thalweg_library(terrain/heightfield PUBLIC thalweg_geometry)
thalweg_library(terrain/drainage PUBLIC thalweg_network)
thalweg_library(terrain/erosion PUBLIC thalweg_gpu PRIVATE hwy::hwy APART vector_kernels.cpp)

thalweg_library(effects/waves PUBLIC thalweg_obstacles)
thalweg_library(effects/foam PUBLIC thalweg_level thalweg_waves)
thalweg_library(effects/ripples PUBLIC thalweg_waves PRIVATE Eigen3::Eigen)
thalweg_library(effects/look PUBLIC thalweg_ripples)
thalweg_library(effects/wattle PUBLIC thalweg_look)
thalweg_library(effects/scatter PUBLIC thalweg_look)

thalweg_library(graph/document PUBLIC thalweg_base nlohmann_json::nlohmann_json PRIVATE Qt6::Core)
thalweg_library(graph/evaluator PUBLIC thalweg_document)

thalweg_library(io/mesh_files PUBLIC thalweg_meshes PRIVATE assimp::assimp Qt6::Core)
thalweg_library(io/gis PUBLIC thalweg_mesh_files PRIVATE GDAL::GDAL OpenEXR::OpenEXR PkgConfig::deflate)
thalweg_library(io/repair PUBLIC thalweg_banks)
thalweg_library(io/qt_gpu PUBLIC thalweg_gpu Qt6::Gui)

thalweg_library(model/fields PUBLIC thalweg_evaluator thalweg_flow thalweg_free_surface
    thalweg_heightfield thalweg_channel)
thalweg_library(model/node_data PUBLIC thalweg_depth_averaged thalweg_document thalweg_editing
    thalweg_foam thalweg_gis thalweg_heightfield thalweg_scatter)
thalweg_library(model/values PUBLIC thalweg_fields thalweg_node_data thalweg_scatter thalweg_wattle)
thalweg_library(model/setups PUBLIC thalweg_values thalweg_erosion thalweg_meander)
thalweg_library(model/region_effects PUBLIC thalweg_values)
thalweg_library(nodes PUBLIC thalweg_setups thalweg_drainage)
thalweg_library(project PUBLIC thalweg_nodes)
thalweg_library(preview PUBLIC thalweg_project thalweg_region_effects)

thalweg_library(io/import PUBLIC thalweg_project thalweg_repair)
thalweg_library(io/bake PUBLIC thalweg_project thalweg_region_effects Qt6::Core PRIVATE Qt6::Gui)
thalweg_library(io/writers PUBLIC thalweg_bake)
thalweg_library(facade PUBLIC thalweg_bake thalweg_import)
thalweg_library(samples PUBLIC thalweg_import)

foreach(name node_data setups nodes project import bake writers facade samples)
    use_json_header(thalweg_${name})
endforeach()

# With assertions on, CGAL gives advice on speed at every crossing of two outlines.
set_source_files_properties(foundation/geometry/overlay.cpp PROPERTIES
    COMPILE_DEFINITIONS CGAL_NO_CDT_2_WARNING)
target_compile_definitions(thalweg_base PRIVATE BOOST_DLL_USE_STD_FS)
target_compile_definitions(thalweg_document PRIVATE THALWEG_VERSION="${PROJECT_VERSION}")
target_compile_options(thalweg_erosion PRIVATE ${unrolling})
target_compile_options(thalweg_fem PRIVATE ${unrolling})
target_compile_options(thalweg_free_surface PRIVATE ${unrolling})
embed_shaders(terrain/erosion rates.glsl arrays.glsl model.glsl passes.glsl)
embed_shaders(simulation/shallow_water
    layout.glsl arrays.glsl model.glsl reading.glsl passes.glsl)
embed_shaders(simulation/free_surface
    lattice_rates.glsl lattice_arrays.glsl lattice_model.glsl lattice_passes.glsl)
if(THALWEG_SANITIZER)
    foreach(name depth_averaged free_surface)
        target_compile_options(thalweg_${name} PRIVATE
            -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/sanitize/unchecked.txt)
    endforeach()
endif()

set(shader_folder ${PROJECT_SOURCE_DIR}/resources/shaders)
set(exported_shaders eddies engine_view falls flow in_fall particle_placing particles plain_fall material_daylight
    material_fall material_ground material_scenery material_spot material_surface material_types
    material_water samplers_daylight samplers_ground samplers_water)
list(TRANSFORM exported_shaders REPLACE "(.+)" "${shader_folder}/\\1.glsl")
qt_add_resources(thalweg_writers export_shaders PREFIX /exported BASE ${shader_folder}
    FILES ${exported_shaders})
qt_add_resources(thalweg_writers export_scripts PREFIX /exported
    BASE ${PROJECT_SOURCE_DIR}/resources/scripts FILES ${PROJECT_SOURCE_DIR}/resources/scripts/scatter.py)

# An export keeps a file of the one before only if the same code made it.
file(GLOB_RECURSE hashed_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    *.cpp *.h ${PROJECT_SOURCE_DIR}/plugins/*.cpp)
list(TRANSFORM hashed_sources PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE hashed_paths)
set(source_hashes ${CMAKE_CURRENT_BINARY_DIR}/source_hashes.txt)
add_custom_command(OUTPUT ${source_hashes} DEPENDS ${hashed_paths}
    COMMAND ${CMAKE_COMMAND} -E md5sum ${hashed_sources} > ${source_hashes}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
qt_add_resources(thalweg_bake source_hashes PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR}
    OPTIONS --no-compress FILES ${source_hashes})
