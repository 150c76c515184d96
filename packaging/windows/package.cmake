# The zip and the installer, with everything that dependencies.sh has built for them.
file(GLOB libraries ${windows_prefix}/bin/*.dll ${windows_prefix}/lib/*.dll)
list(FILTER libraries EXCLUDE REGEX "Qt6Test|webp(decoder|demux|mux)")
foreach(name gcc_s_seh-1 stdc++-6)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.dll
        OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND libraries ${runtime})
endforeach()
install(PROGRAMS ${libraries} DESTINATION bin)
install(CODE "execute_process(COMMAND sh -c [[${CMAKE_STRIP} \"$0\"/bin/lib*.dll]] \${CMAKE_INSTALL_PREFIX}
    COMMAND_ERROR_IS_FATAL ANY)")
foreach(plugin imageformats/qjpeg imageformats/qsvg platforms/qwindows renderers/openglrenderer)
    cmake_path(GET plugin PARENT_PATH kind)
    install(PROGRAMS ${windows_prefix}/plugins/${plugin}.dll DESTINATION bin/${kind})
endforeach()

# Debian's data for PROJ has the same version as its source, and some datum grids besides.
install(DIRECTORY /usr/share/proj ${windows_prefix}/share/gdal DESTINATION share/thalweg)

set(licences share/doc/thalweg/licences)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
install(FILES windows/README.txt DESTINATION .)
install(DIRECTORY ${windows_prefix}/licences/ DESTINATION ${licences})
foreach(package gcc-mingw-w64-base proj-data)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licences} RENAME ${package}.txt)
endforeach()
install(DIRECTORY /usr/share/common-licenses DESTINATION ${licences} FILES_MATCHING REGEX "[0-9]$|BSD")

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME thalweg-${PROJECT_VERSION}-windows)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/make_installer.cmake)
