find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp support/*.cpp)
# Checkers have one thread.
if(NOT JUDGE_SANITIZE STREQUAL thread)
    file(GLOB_RECURSE checker_sources CONFIGURE_DEPENDS checkers/*.cpp)
endif()
add_executable(unit_tests ${unit_sources} ${checker_sources})
target_include_directories(unit_tests PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(unit_tests PRIVATE JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the assertion macros takes longer than the tests run.
target_compile_options(unit_tests PRIVATE -O0)
target_precompile_headers(unit_tests
    PRIVATE ${PROJECT_SOURCE_DIR}/cmake/common_headers.hpp support/catch.hpp)
target_link_libraries(unit_tests PRIVATE judge_authoring judge_batch judge_service judge_verify checker_lib
                                         rapidcheck Catch2::Catch2WithMain)
# Each folder is compiled as one unit, as the layer that it tests is.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS unit_sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME layer)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()

add_executable(deny tools/deny.cpp)
target_link_libraries(deny PRIVATE ${SECCOMP_LIBRARY})

add_executable(intruder e2e/programs/intruder.cpp)
# Optimising could drop the allocations that it is there to make.
target_compile_options(intruder PRIVATE -O0)

file(GLOB programs CONFIGURE_DEPENDS e2e/programs/*.cpp)
list(FILTER programs EXCLUDE REGEX "/intruder\\.cpp$")
add_for_warnings(test_programs ${programs})

add_executable(spawn_many bench/spawn_many.cpp)

add_subdirectory(fuzz)
