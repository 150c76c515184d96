# One shared library a folder. Each may include only what it links, which must be above it.
function(thalweg_library name)
    cmake_parse_arguments(PARSE_ARGV 1 link "" "" "PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(thalweg_${name} SHARED ${sources})
    target_include_directories(thalweg_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(thalweg_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
    install_runtime(thalweg_${name})
    unlinked_prefixes(thalweg_${name} unlinked)
    list(REMOVE_ITEM unlinked ${name}/)
    forbid_includes(thalweg_${name} ${name} ${unlinked})
endfunction()

# Gives a library "LIBRARY_shaders.h", whose `shaderText` is some of its files joined in order.
function(embed_shaders name)
    list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/${name}/ OUTPUT_VARIABLE paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
    foreach(path ${paths})
        file(READ ${path} part)
        string(APPEND text "R\"glsl(${part})glsl\"\n")
    endforeach()
    file(CONFIGURE OUTPUT shaders/${name}_shaders.h @ONLY
        CONTENT "#pragma once\ninline constexpr const char* shaderText = @text@;\n")
    target_include_directories(thalweg_${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
endfunction()

thalweg_library(base PUBLIC fmt::fmt PRIVATE TBB::tbb PkgConfig::xxhash)
thalweg_library(geometry PUBLIC thalweg_base PRIVATE CGAL::CGAL Boost::headers)
# With assertions on, CGAL gives advice on speed at every crossing of two outlines.
set_source_files_properties(geometry/overlay.cpp PROPERTIES COMPILE_DEFINITIONS CGAL_NO_CDT_2_WARNING)
thalweg_library(gpu PUBLIC thalweg_base PRIVATE OpenGL::EGL OpenGL::OpenGL)
thalweg_library(erosion PUBLIC thalweg_gpu PRIVATE hwy::hwy)
target_compile_options(thalweg_erosion PRIVATE ${unrolling})
embed_shaders(erosion rates.glsl arrays.glsl model.glsl passes.glsl)
thalweg_library(fluid PUBLIC thalweg_geometry PRIVATE Eigen3::Eigen)
thalweg_library(liquid PUBLIC thalweg_fluid thalweg_gpu PRIVATE Eigen3::Eigen hwy::hwy)
target_compile_options(thalweg_liquid PRIVATE ${unrolling})
if(THALWEG_SANITIZER)
    foreach(name fluid liquid)
        target_compile_options(thalweg_${name} PRIVATE
            -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/tests/sanitize/unchecked.txt)
    endforeach()
endif()
embed_shaders(liquid lattice_rates.glsl lattice_arrays.glsl lattice_model.glsl lattice_passes.glsl)
thalweg_library(scenery PUBLIC thalweg_geometry)
thalweg_library(network PUBLIC thalweg_geometry)
thalweg_library(shapes PUBLIC thalweg_geometry PRIVATE Eigen3::Eigen)
thalweg_library(banks PUBLIC thalweg_network thalweg_shapes)
thalweg_library(channel PUBLIC thalweg_banks PRIVATE Eigen3::Eigen hwy::hwy)
thalweg_library(flow PUBLIC thalweg_channel thalweg_fluid)
thalweg_library(terrain PUBLIC thalweg_channel)
thalweg_library(repair PUBLIC thalweg_banks)
thalweg_library(editing PUBLIC thalweg_banks)
thalweg_library(surface PUBLIC thalweg_banks PRIVATE Eigen3::Eigen)
thalweg_library(gis PUBLIC thalweg_geometry PRIVATE GDAL::GDAL OpenEXR::OpenEXR)
thalweg_library(document PUBLIC thalweg_base nlohmann_json::nlohmann_json PRIVATE Qt6::Core)
target_compile_definitions(thalweg_document PRIVATE THALWEG_VERSION="${PROJECT_VERSION}")
thalweg_library(evaluation PUBLIC thalweg_document thalweg_flow thalweg_liquid thalweg_terrain)
thalweg_library(nodes PUBLIC thalweg_evaluation thalweg_editing thalweg_erosion thalweg_gis
    thalweg_scenery thalweg_surface)
thalweg_library(detail PUBLIC thalweg_nodes)
thalweg_library(live PUBLIC thalweg_detail)
thalweg_library(importing PUBLIC thalweg_nodes thalweg_repair)
thalweg_library(samples PUBLIC thalweg_importing)
thalweg_library(bake PUBLIC thalweg_detail Qt6::Core PRIVATE Qt6::Gui)
thalweg_library(exporting PUBLIC thalweg_bake PRIVATE OpenEXR::OpenEXR)

foreach(name gis document evaluation nodes detail live importing samples bake exporting)
    join_sources(thalweg_${name})
endforeach()

set(shader_folder ${PROJECT_SOURCE_DIR}/resources/shaders)
set(exported_shaders eddies fall_material falls flow in_fall material particle_placing particles)
list(TRANSFORM exported_shaders REPLACE "(.+)" "${shader_folder}/\\1.glsl")
qt_add_resources(thalweg_exporting export_shaders PREFIX /exported BASE ${shader_folder}
    FILES ${exported_shaders})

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
