# The zip and the installer, with everything that dependencies.sh has built for them.
file(GLOB libraries ${windows_prefix}/bin/*.dll ${windows_prefix}/lib/*.dll)
list(FILTER libraries EXCLUDE REGEX "Qt6Test|webp(decoder|demux|mux)")
foreach(name gcc_s_seh-1 stdc++-6)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.dll
        OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND libraries ${runtime})
endforeach()
install(PROGRAMS ${libraries} DESTINATION bin)
install(CODE "execute_process(COMMAND sh -c [[${CMAKE_STRIP} \"$0\"/bin/lib*.dll]] \${CMAKE_INSTALL_PREFIX})")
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

set(CPACK_GENERATOR ZIP NSIS)
set(CPACK_PACKAGE_FILE_NAME thalweg-${PROJECT_VERSION}-windows)
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_INSTALL_DIRECTORY Thalweg)
set(CPACK_PACKAGE_EXECUTABLES thalweg-studio Thalweg)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_NSIS_PACKAGE_NAME Thalweg)
set(CPACK_NSIS_INSTALL_ROOT $PROGRAMFILES64)
set(CPACK_NSIS_MUI_ICON ${CMAKE_CURRENT_LIST_DIR}/thalweg.ico)
set(CPACK_NSIS_INSTALLED_ICON_NAME [[bin\thalweg-studio.exe]])
set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
set(CPACK_NSIS_MANIFEST_DPI_AWARE ON)
set(CPACK_NSIS_MODIFY_PATH ON)
set(CPACK_NSIS_EXTRA_INSTALL_COMMANDS [[
    WriteRegStr HKCR .thalweg "" Thalweg.Project
    WriteRegStr HKCR Thalweg.Project "" "Thalweg project"
    WriteRegStr HKCR Thalweg.Project\shell\open\command "" '"$INSTDIR\bin\thalweg-studio.exe" "%1"'
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"]])
set(CPACK_NSIS_EXTRA_UNINSTALL_COMMANDS [[
    DeleteRegKey HKCR .thalweg
    DeleteRegKey HKCR Thalweg.Project]])
