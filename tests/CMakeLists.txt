find_package(Qt6 REQUIRED COMPONENTS Network Test)
find_package(rapidcheck REQUIRED)

function(test_target target)
    join_sources(${target})
    target_compile_options(${target} PRIVATE ${quick_compiling})
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
join_sources(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC thalweg_facade thalweg_writers thalweg_preview thalweg_qt_gpu thalweg_samples GDAL::GDAL OpenEXR::OpenEXR Qt6::Test)
target_compile_definitions(test_support PUBLIC
    THALWEG_PROGRAM="$<TARGET_FILE:thalweg>" THALWEG_SOURCE="${PROJECT_SOURCE_DIR}")

add_library(studio_support STATIC studio/editor.cpp studio/monkey.cpp)
test_target(studio_support)
target_link_libraries(studio_support PUBLIC test_support thalweg_widgets)
target_compile_definitions(studio_support PUBLIC THALWEG_STUDIO="$<TARGET_FILE:thalweg-studio>")
add_dependencies(studio_support thalweg-studio)

# One program holds many test files, and runs the one that its first argument names.
function(test_program program main)
    add_executable(${program} ${ARGN} ${main})
    test_target(${program})
    windows_program(${program})
    target_link_libraries(${program} PRIVATE test_support rapidcheck hwy::hwy TBB::tbb Qt6::Network)
    target_precompile_headers(${program} PRIVATE ${usual_headers} <QTest>)
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    # Windows finds libraries only beside a program.
    if(NOT WIN32)
        set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    endif()
    add_dependencies(${program} thalweg)
    set(count 0)
    foreach(source ${ARGN})
        math(EXPR batch "${count} / 8")
        math(EXPR count "${count} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}> ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 3600 LABELS ${program} ENVIRONMENT
            "RC_PARAMS=seed=1 max_success=40 noshrink=1;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
    endforeach()
endfunction()

file(GLOB core_tests CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.cpp)
file(GLOB studio_tests CONFIGURE_DEPENDS studio/*_test.cpp)
list(REMOVE_ITEM core_tests ${cli_tests} ${studio_tests})
if(WIN32)
    # It stands in for calls of Linux's C library.
    list(FILTER core_tests EXCLUDE REGEX killed_swap_test)
    # The others kill and restrict processes as only Linux can, or are slow under Wine.
    list(FILTER studio_tests INCLUDE REGEX "qt_device_test|whole_job_test")
endif()
test_program(core_tests main.cpp ${core_tests})
test_program(cli_tests main.cpp ${cli_tests})
if(WIN32)
    # It empties the user's cache, which on Windows it cannot have to itself.
    set_tests_properties(waterfall_test PROPERTIES RUN_SERIAL ON)
else()
    set(launcher xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24")
endif()
test_program(studio_tests studio/main.cpp ${studio_tests})
target_link_libraries(studio_tests PRIVATE studio_support)

if(THALWEG_PYTHON)
    add_test(NAME python_test COMMAND ${Python3_EXECUTABLE} -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(python_test PROPERTIES ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;THALWEG_PROGRAM=$<TARGET_FILE:thalweg>")
endif()

add_test(NAME layers_test COMMAND ${CMAKE_COMMAND} -Dfolder=${PROJECT_SOURCE_DIR}/core/river/flow
    -Dforbidden=bed/ -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
set_tests_properties(layers_test PROPERTIES PASS_REGULAR_EXPRESSION "#include[ \n]+\"bed/")

# The sanitizers, the fuzzers and the benchmarks are for Linux.
if(WIN32)
    return()
endif()
find_package(benchmark REQUIRED)

add_library(plain_threads OBJECT EXCLUDE_FROM_ALL sanitize/plain_threads.cpp)
target_link_libraries(plain_threads PRIVATE thalweg_base)
if(THALWEG_SANITIZER STREQUAL "thread")
    target_link_libraries(core_tests PRIVATE plain_threads)
endif()

add_library(kept_libraries OBJECT EXCLUDE_FROM_ALL sanitize/kept_libraries.cpp)
if(THALWEG_SANITIZER MATCHES "address")
    target_link_libraries(test_support INTERFACE $<TARGET_OBJECTS:kept_libraries>)
    target_link_libraries(thalweg-studio PRIVATE kept_libraries)
    add_dependencies(test_support kept_libraries)
endif()

file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${fuzz_sources})
target_link_libraries(fuzzer PRIVATE test_support -fsanitize=fuzzer)
if(THALWEG_SANITIZER MATCHES "address")
    foreach(name document editing mesh_files meshes network node_data nodes project repair)
        target_compile_options(thalweg_${name} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(benchmarks EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(benchmarks PRIVATE test_support benchmark::benchmark CGAL::CGAL Eigen3::Eigen hwy::hwy Qt6::Gui)
add_dependencies(benchmarks thalweg)
set_source_files_properties(bench/erosion.cpp PROPERTIES COMPILE_OPTIONS "${unrolling}")
set_source_files_properties(bench/liquid.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)

add_executable(flight EXCLUDE_FROM_ALL bench/flight/main.cpp)
target_link_libraries(flight PRIVATE test_support thalweg_widgets)

add_executable(soak EXCLUDE_FROM_ALL bench/soak/main.cpp)
target_link_libraries(soak PRIVATE studio_support)

add_executable(live EXCLUDE_FROM_ALL bench/live/main.cpp)
target_link_libraries(live PRIVATE studio_support)
