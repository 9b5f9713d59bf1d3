add_library(checker_lib INTERFACE)
target_include_directories(checker_lib INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/lib)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_for_warnings(checkers ${sources})
target_link_libraries(checkers PRIVATE checker_lib)
