file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(thalweg ${cli_sources})
target_link_libraries(thalweg PRIVATE app_sources thalweg_preview thalweg_qt_gpu thalweg_samples)
add_dependencies(thalweg thalweg_plugins)

file(GLOB studio_sources CONFIGURE_DEPENDS studio/*.cpp)
add_executable(thalweg-studio WIN32 ${studio_sources})
target_link_libraries(thalweg-studio PRIVATE app_sources thalweg_qt_gpu thalweg_widgets)
add_dependencies(thalweg-studio thalweg_plugins)

foreach(target thalweg thalweg-studio)
    join_sources(${target})
    windows_program(${target})
    target_compile_options(${target} PRIVATE ${quick_compiling})
endforeach()

set_target_properties(thalweg thalweg-studio PROPERTIES INSTALL_RPATH $ORIGIN/../lib/thalweg/runtime)
install(TARGETS thalweg thalweg-studio DESTINATION bin)
