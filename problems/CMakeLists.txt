file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_for_warnings(validators_and_generators ${sources})
target_link_libraries(validators_and_generators PRIVATE checker_lib)
