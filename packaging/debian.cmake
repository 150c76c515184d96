# The .deb, with the desktop's files and the interface for plugins.
include(CMakePackageConfigHelpers)

# The plugin interface.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB job_headers ${core}/io/bake/job_*.h)
install(FILES ${core}/io/bake/exporter.h ${job_headers} DESTINATION include/thalweg/bake)
install(DIRECTORY ${core}/io/writers DESTINATION include/thalweg FILES_MATCHING PATTERN *.h)
install(FILES ${core}/effects/look/ground_layers.h DESTINATION include/thalweg/look)
foreach(header box hash parallel pixel_grid point raster)
    install(FILES ${core}/foundation/base/${header}.h DESTINATION include/thalweg/base)
endforeach()
configure_package_config_file(ThalwegConfig.cmake.in ThalwegConfig.cmake
    INSTALL_DESTINATION lib/cmake/Thalweg)
write_basic_package_version_file(ThalwegConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ThalwegConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/ThalwegConfigVersion.cmake
        DESTINATION lib/cmake/Thalweg)

install(FILES thalweg.desktop DESTINATION share/applications)
install(FILES thalweg.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES thalweg.xml DESTINATION share/mime/packages)
install(FILES thalweg.1 thalweg-studio.1 DESTINATION share/man/man1)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/thalweg RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded while the programs run, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libegl-mesa0, libgl1-mesa-dri, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-numpy)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, nlohmann-json3-dev, qt6-base-dev")
