# Each add-on is a zip of the form that its program installs.
add_custom_target(thalweg_addons ALL)
foreach(name blender godot qgis)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${name}/*)
    list(FILTER files EXCLUDE REGEX __pycache__)
    list(TRANSFORM files PREPEND ${name}/ OUTPUT_VARIABLE paths)
    set(zip ${CMAKE_CURRENT_BINARY_DIR}/thalweg_for_${name}.zip)
    add_custom_command(OUTPUT ${zip} DEPENDS ${paths} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${name}
        COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ${files})
    target_sources(thalweg_addons PRIVATE ${zip})
    install(FILES ${zip} DESTINATION share/thalweg/addons)
endforeach()
