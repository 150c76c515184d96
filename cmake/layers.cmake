# Fails the build of a target if a file in a folder includes a header whose path starts with one of
# the further arguments. Linking alone would not catch that, as all folders share an include path.
function(forbid_includes target folder)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
    cmake_path(GET folder FILENAME name)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.checked)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(JOIN ARGN "|" forbidden)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${script} VERBATIM
        COMMENT "Checking what ${folder} includes"
        COMMAND ${CMAKE_COMMAND} -Dfolder=${CMAKE_CURRENT_SOURCE_DIR}/${folder}
                -Dforbidden=${forbidden} -P ${script}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    target_sources(${target} PRIVATE ${stamp})
endfunction()

# What a target's links let it include: our folders as "NAME/", and each library as "name/".
function(linked_prefixes target property result)
    get_target_property(links ${target} ${property})
    set(prefixes "")
    foreach(link ${links})
        if(link MATCHES "^thalweg_(.+)")
            get_target_property(further ${link} THALWEG_PUBLIC_PREFIXES)
            list(APPEND prefixes ${CMAKE_MATCH_1}/ ${further})
        elseif(link MATCHES "::([A-Za-z]+)")
            list(APPEND prefixes ${CMAKE_MATCH_1}/)
        endif()
    endforeach()
    list(REMOVE_DUPLICATES prefixes)
    set(${result} ${prefixes} PARENT_SCOPE)
endfunction()

# Every folder of core/ and every library on the system's include path that a target does not link.
function(unlinked_prefixes target result)
    file(GLOB_RECURSE prefixes ${PROJECT_SOURCE_DIR}/core/*.h)
    list(TRANSFORM prefixes REPLACE ".*/([^/]+)/[^/]+$" "\\1")
    list(REMOVE_DUPLICATES prefixes)
    list(APPEND prefixes CGAL nlohmann tbb)
    list(TRANSFORM prefixes APPEND /)
    linked_prefixes(${target} LINK_LIBRARIES linked)
    list(REMOVE_ITEM prefixes ${linked})
    set(${result} ${prefixes} PARENT_SCOPE)
endfunction()
