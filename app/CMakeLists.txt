file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(thalweg ${cli_sources})
target_link_libraries(thalweg PRIVATE app_sources thalweg_preview thalweg_samples)
add_dependencies(thalweg thalweg_plugins)

file(GLOB studio_sources CONFIGURE_DEPENDS studio/*.cpp)
add_executable(thalweg-studio ${studio_sources})
target_link_libraries(thalweg-studio PRIVATE app_sources thalweg_widgets)
add_dependencies(thalweg-studio thalweg_plugins)

foreach(target thalweg thalweg-studio)
    join_sources(${target})
    target_compile_options(${target} PRIVATE ${quick_compiling})
endforeach()

set_target_properties(thalweg thalweg-studio PROPERTIES INSTALL_RPATH $ORIGIN/../lib/thalweg/runtime)
install(TARGETS thalweg thalweg-studio DESTINATION bin)
