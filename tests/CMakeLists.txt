find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp support/fake_runner.cpp checkers/*.cpp)
add_executable(unit_tests support/main.cpp ${unit_sources})
target_include_directories(unit_tests PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(unit_tests PRIVATE JUDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the assertion macros takes longer than the tests run.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE judge_authoring judge_batch judge_service judge_verify checker_lib rapidcheck)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
    target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain)
endif()

add_executable(deny tools/deny.cpp)
target_link_libraries(deny PRIVATE ${SECCOMP_LIBRARY})

# The end-to-end tests have the judge compile these. The targets give them warnings and lint.
file(GLOB programs CONFIGURE_DEPENDS e2e/programs/*.cpp)
add_library(test_programs OBJECT ${programs})

add_executable(spawn_many bench/spawn_many.cpp)

add_subdirectory(fuzz)
