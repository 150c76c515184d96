# Makes the installer from the files that CPack has gathered for the zip. CPack's own installer is
# not used, as it can erase a long PATH, and upgrades a program that is running.
set(files ${CPACK_TEMPORARY_DIRECTORY})
set(removals ${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh)

# The uninstaller names each file, so that it leaves the user's own. A folder follows what it holds.
file(GLOB_RECURSE names LIST_DIRECTORIES true RELATIVE ${files} ${files}/*)
list(REVERSE names)
file(WRITE ${removals} "")
foreach(name IN LISTS names)
    set(command Delete)
    if(IS_DIRECTORY ${files}/${name})
        set(command RMDir)
    endif()
    string(REPLACE "/" "\\" name ${name})
    file(APPEND ${removals} "${command} \"$INSTDIR\\${name}\"\n")
endforeach()

execute_process(COMMAND makensis -V2 -WX -DVERSION=${CPACK_PACKAGE_VERSION} -DFILES=${files} -DREMOVALS=${removals}
    -DOUTPUT=${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}.exe ${CMAKE_CURRENT_LIST_DIR}/installer.nsi
    COMMAND_ERROR_IS_FATAL ANY)
