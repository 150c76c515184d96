find_package(Qt6 REQUIRED COMPONENTS 3DCore 3DRender OpenGL OpenGLWidgets Svg)

file(GLOB widget_sources CONFIGURE_DEPENDS */*.cpp */*.h)
# Signals cannot be connected across a DLL that has no export macros.
if(WIN32)
    add_library(thalweg_widgets STATIC ${widget_sources})
else()
    add_library(thalweg_widgets SHARED ${widget_sources})
    install_runtime(thalweg_widgets)
endif()
set_target_properties(thalweg_widgets PROPERTIES AUTOMOC ON)
join_sources(thalweg_widgets)
target_compile_options(thalweg_widgets PRIVATE ${quick_compiling})
target_precompile_headers(thalweg_widgets PRIVATE ${usual_headers} <QPainter> <QWidget>)
target_include_directories(thalweg_widgets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(thalweg_widgets
    PUBLIC thalweg_facade thalweg_preview Qt6::Widgets
    PRIVATE thalweg_samples
            Qt6::3DCore Qt6::3DRender Qt6::OpenGL Qt6::OpenGLWidgets Qt6::Svg)

# Each folder may include only those before it, and only one of them Qt3D.
set(layers support session scene overlays tools viewport panels dialogs window)
unlinked_prefixes(thalweg_widgets unlinked)
list(TRANSFORM layers APPEND / OUTPUT_VARIABLE later)
foreach(layer ${layers})
    list(POP_FRONT later)
    set(forbidden ${unlinked} ${later})
    if(NOT layer STREQUAL "scene")
        list(APPEND forbidden Qt3D)
    endif()
    forbid_includes(thalweg_widgets ${layer} ${forbidden})
endforeach()

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${resource_folder}/*)
qt_add_resources(thalweg_widgets resources PREFIX / BASE ${resource_folder} FILES ${resources})

# The editor finds its manual where an installation puts it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc/thalweg)
foreach(name docs README.md CHANGELOG.md)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/doc/thalweg/${name}
        SYMBOLIC COPY_ON_ERROR)
endforeach()
